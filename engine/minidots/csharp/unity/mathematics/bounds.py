"""`AABB`, which the Entities package adds to Unity.Mathematics."""

from minidots import struct
from minidots.mathematics import float3

from ...declarations import Namespace

api = Namespace("Unity.Mathematics")


@struct
class AABB:
    centre: float3
    extents: float3


box = api.type("struct AABB", "A box whose sides follow the axes.", python=AABB)
box.field("float3 Center", "Its middle.", "centre")
box.field("float3 Extents", "Half of its size along each axis.", "extents")
