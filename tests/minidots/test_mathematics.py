import math

import numpy as np
import pytest

from minidots import mathematics, size_of
from minidots import mathematics as m
from minidots.mathematics import Random, float2, float3, float4, float4x4, int3, quaternion


def close(actual, expected):
    np.testing.assert_allclose(np.array(actual, float), np.array(expected, float), atol=2e-5)


def same_rotation(a, b):
    assert abs(m.dot(a, b)) == pytest.approx(1, abs=1e-6)


def test_sizes_are_those_of_c_sharp():
    assert [size_of(kind) for kind in (float2, float3, float4, int3, quaternion, float4x4)] == [8, 12, 16, 12, 16, 64]


def test_constructors_and_operators():
    assert float4(float2(1, 2), 3, 4) == float4(float3(1, 2, 3), 4) == (1, 2, 3, 4)
    assert (float3(2), float3(y=2), float3(np.arange(3))) == ((2, 2, 2), (0, 2, 0), (0, 1, 2))
    assert 1 - 2 * float3(1, 2, 3) / float3(2) == -float3(0, 1, 2)
    assert (int3(float3(-1.9, 1.9, 7)) % 3, int3(1) * 0.5) == (int3(2, 1, 1), float3(0.5))
    assert m.clamp(float3(5, 9, -3), 0, 2) == float3(2, 2, 0)
    with pytest.raises(TypeError, match="differ in size"):
        float3() + float2()


def test_functions():
    assert m.cross(float3.right, float3.up) == float3.forward
    assert m.distance(float3(1, 1, 1), float3(3, 4, 7)) == 7
    assert m.normalize_safe(float3()) == float3() and m.normalize_safe(quaternion()) == quaternion.identity
    assert m.reflect(float2(1, -1), float2(0, 1)) == float2(1, 1)
    assert (m.lerp(2.0, 4.0, 0.25), m.remap(0.0, 2.0, 10.0, 20.0, 1.0), m.smoothstep(0.0, 4.0, 1.0)) == (
        2.5,
        15,
        5 / 32,
    )
    assert (m.floor(float2(-0.5, 1.5)), m.round(2.5), m.sign(-3.0), m.frac(-0.25)) == ((-1, 1), 2, -1, 0.75)
    assert math.isnan(m.sqrt(-1)) and m.log(0) == -math.inf and m.exp(1000) == math.inf


def test_rotations_are_left_handed_and_euler_goes_z_x_y():
    close(m.forward(quaternion.rotate_y(m.PI / 2)), float3.right)
    close(m.rotate(quaternion.euler(m.PI / 2, m.PI / 2, m.PI / 2), float3.right), float3.right)
    close(m.rotate(quaternion.euler(m.PI / 2, m.PI / 2, 0), float3.up), float3.right)


@pytest.mark.parametrize("seed", range(12))
def test_rotations_and_matrices_agree_with_linear_algebra(seed):
    random = Random.create_from_index(seed)
    a, b, point = random.next_quaternion_rotation(), random.next_quaternion_rotation(), random.next_float3(-2, 2)
    close(m.rotate(m.mul(a, b), point), m.rotate(a, m.rotate(b, point)))
    close(m.rotate(m.inverse(a), m.rotate(a, point)), point)
    same_rotation(quaternion.look_rotation_safe(m.forward(a) * 3, m.rotate(a, float3.up)), a)
    turn = quaternion.axis_angle(axis := random.next_float3_direction(), 2)
    same_rotation(m.slerp(a, m.mul(a, turn), 0.25), m.mul(a, quaternion.axis_angle(axis, 0.5)))
    matrix = float4x4.trs(point, a, float3(1, 2, 3))
    close(m.transform(matrix, axis), m.rotate(a, axis * float3(1, 2, 3)) + point)
    skewed = matrix.replace(c0=matrix.c0 + float4(0, 0, 0, 0.1))
    close(m.inverse(skewed), np.linalg.inv(np.array(skewed)))
    close(m.mul(matrix, skewed), np.array(skewed) @ np.array(matrix))


def test_random_is_marsaglias_xorshift():
    random = Random(1)
    assert [random.next_uint() + 1 for _ in range(3)] == [270369, 67634689, 2647435461]
    assert Random.from_state(random.state).next_float() == random.next_float()
    assert {random.next_int(-2, 3) for _ in range(200)} == {-2, -1, 0, 1, 2}
    assert all(1 <= random.next_float(1, 2) < 2 for _ in range(200))
    with pytest.raises(ValueError, match="must not be 0"):
        Random(0)


def test_importing_everything_keeps_the_meaning_of_round_and_pow():
    names = {}
    exec("from minidots.mathematics import *", names)
    shown = eval("repr((round(2.6), round(3.14159, 2), round(25, -1), pow(2, 3), pow(2, 3, 5), pow(4, 0.5)))", names)
    assert shown == "(3, 3.14, 20, 8, 3, 2.0)"
    assert eval("round(float2(2.5, 3.5)), pow(float2(2, 3), 2)", names) == ((2, 4), (4, 9))
    assert eval("round(INFINITY), round(INFINITY, 2), pow(0, -1)", names) == (float("inf"),) * 3
    for misuse in ("round(float2(1), 2)", "pow(2.0, 3, 5)"):
        with pytest.raises(TypeError, match="only outside a job"):
            eval(misuse, names)


A, B = np.array([0.3, -2.5, 7.25]), np.array([1.5, 4.0, -0.5])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rsqrt(abs(a))", np.abs(A) ** -0.5),
        ("atan(a)", np.arctan(A)),
        ("ceil(a)", np.ceil(A)),
        ("trunc(a)", np.trunc(A)),
        ("radians(a)", np.radians(A)),
        ("degrees(a)", np.degrees(A)),
        ("maximum(a, b)", np.maximum(A, B)),
        ("select(a, b, True) - select(a, b, False)", B - A),
        ("cmin(a), cmax(a), distance_sq(a, b)", (A.min(), A.max(), ((A - B) ** 2).sum())),
        ("project(a, b)", B * (A @ B) / (B @ B)),
        ("a % b", A % B),
        ("nlerp(quaternion.identity, quaternion.rotate_y(1), 0.5).value", (0, np.sin(0.25), 0, np.cos(0.25))),
        ("slerp(quaternion.identity, quaternion.rotate_y(0.02), 0.5).value", (0, np.sin(0.005), 0, np.cos(0.005))),
    ],
)
def test_a_function_of_vectors_agrees_with_numpy(text, expected):
    names = {**vars(mathematics), "a": float3(*A), "b": float3(*B)}
    assert tuple(eval(text, names)) == pytest.approx(tuple(expected), rel=1e-5, abs=1e-6)


def test_a_random_vector_takes_one_draw_for_each_component():
    vectors, numbers = Random(7), Random(7)
    assert tuple(vectors.next_float2()) == (numbers.next_float(), numbers.next_float())
    assert tuple(vectors.next_float2(2, 4)) == pytest.approx((numbers.next_float(2, 4), numbers.next_float(2, 4)))
    assert tuple(vectors.next_float3()) == (numbers.next_float(), numbers.next_float(), numbers.next_float())
