"""The encodings of the WebAssembly instructions that the back end uses, from the core specification, release 2."""


def unsigned(value: int) -> bytes:
    """LEB128."""
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def signed(value: int) -> bytes:
    """Signed LEB128."""
    encoded = bytearray()
    while not -0x40 <= value < 0x40:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value & 0x7F)
    return bytes(encoded)


VALUE_TYPES = {"i32": 0x7F, "i64": 0x7E, "f32": 0x7D, "f64": 0x7C, "v128": 0x7B}
OPCODES = {"block": b"\x02\x40", "loop": b"\x03\x40", "if": b"\x04\x40"}


def _define(first: int, family: str, names: str, prefix: bytes = b"") -> None:
    """Defines instructions whose opcodes are consecutive. A dash stands for one that is not needed."""
    for code, name in enumerate(names.split(), first):
        if name != "-":
            OPCODES[family + name] = prefix + unsigned(code) if prefix else bytes([code])


_ORDERINGS = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u"
_INTEGER_ARITHMETIC = "add sub mul div_s div_u - - and or xor shl shr_s shr_u"
_FLOAT_ARITHMETIC = "abs neg ceil floor trunc nearest sqrt add sub mul div"
_CONVERSIONS = "convert_i32_s convert_i32_u convert_i64_s convert_i64_u"
_TRUNCATIONS = "trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u"
_SIMD = b"\xfd"

_define(0x05, "", "else - - - - - end br br_if - return call")
_define(0x1A, "", "drop select - - - - local.get local.set local.tee")
_define(0x28, "", "i32.load i64.load f32.load f64.load i32.load8_s i32.load8_u i32.load16_s i32.load16_u")
_define(0x36, "", "i32.store i64.store f32.store f64.store i32.store8 i32.store16")
_define(0x41, "", "i32.const i64.const f32.const f64.const")
_define(0x45, "i32.", "eqz " + _ORDERINGS)
_define(0x51, "i64.", _ORDERINGS)
_define(0x5B, "f32.", "eq ne lt gt le ge")
_define(0x61, "f64.", "eq ne lt gt le ge")
_define(0x6A, "i32.", _INTEGER_ARITHMETIC)
_define(0x7C, "i64.", _INTEGER_ARITHMETIC)
_define(0x8B, "f32.", _FLOAT_ARITHMETIC)
_define(0x99, "f64.", _FLOAT_ARITHMETIC)
_define(0xA7, "", "i32.wrap_i64 - - - - i64.extend_i32_s i64.extend_i32_u")
_define(0xB2, "f32.", _CONVERSIONS + " demote_f64")
_define(0xB7, "f64.", _CONVERSIONS + " promote_f32")
_define(0xBC, "", "i32.reinterpret_f32 - f32.reinterpret_i32")
_define(0x00, "i32.", _TRUNCATIONS, b"\xfc")
_define(0x04, "i64.", _TRUNCATIONS, b"\xfc")
_define(0x00, "v128.", "load", _SIMD)
_define(0x0B, "", "v128.store - i8x16.shuffle - - - i32x4.splat - f32x4.splat", _SIMD)
_define(0x1B, "", "i32x4.extract_lane i32x4.replace_lane - - f32x4.extract_lane f32x4.replace_lane", _SIMD)
_define(0x37, "i32x4.", _ORDERINGS, _SIMD)
_define(0x41, "f32x4.", "eq ne lt gt le ge", _SIMD)
_define(0x4D, "v128.", "not and andnot or xor bitselect any_true", _SIMD)
_define(0x54, "v128.", "load8_lane load16_lane load32_lane load64_lane", _SIMD)
_define(0x58, "v128.", "store8_lane store16_lane store32_lane store64_lane load32_zero", _SIMD)
_define(0x67, "f32x4.", "ceil floor trunc nearest", _SIMD)
_define(0x89, "i16x8.", "extend_low_i8x16_u", _SIMD)
_define(0xA0, "i32x4.", "abs neg - - - - - - - extend_low_i16x8_u - shl shr_s shr_u add - - sub", _SIMD)
_define(0xB5, "i32x4.", "mul min_s min_u max_s max_u", _SIMD)
_define(0xE0, "f32x4.", "abs neg - sqrt add sub mul div - - pmin pmax", _SIMD)
_define(0xF8, "i32x4.", "trunc_sat_f32x4_s trunc_sat_f32x4_u", _SIMD)
_define(0xFA, "f32x4.", "convert_i32x4_s convert_i32x4_u", _SIMD)
