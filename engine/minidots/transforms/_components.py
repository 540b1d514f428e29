"""The transform components. Their methods return changed copies, and compile under `@burst`."""

from minidots._types.components import component
from minidots._types.entity import Entity
from minidots.mathematics import conjugate, float3, float4x4, mul, quaternion, rotate


@component
class LocalTransform:
    """Position, uniform scale and rotation, relative to the parent if there is one. 32 bytes."""

    position: float3 = float3.zero
    scale: float = 1.0
    rotation: quaternion = quaternion.identity

    def forward(self) -> float3:
        return rotate(self.rotation, float3(0.0, 0.0, 1.0))

    def right(self) -> float3:
        return rotate(self.rotation, float3(1.0, 0.0, 0.0))

    def up(self) -> float3:
        return rotate(self.rotation, float3(0.0, 1.0, 0.0))

    def translate(self, offset: float3) -> "LocalTransform":
        return LocalTransform(self.position + offset, self.scale, self.rotation)

    def rotate(self, rotation: quaternion) -> "LocalTransform":
        return LocalTransform(self.position, self.scale, mul(self.rotation, rotation))

    def rotate_y(self, radians: float) -> "LocalTransform":
        return self.rotate(quaternion.rotate_y(radians))

    def transform_point(self, point: float3) -> float3:
        return self.position + rotate(self.rotation, point) * self.scale

    def inverse_transform_point(self, point: float3) -> float3:
        return rotate(conjugate(self.rotation), point - self.position) / self.scale

    def to_matrix(self) -> float4x4:
        return float4x4.trs(self.position, self.rotation, float3(self.scale, self.scale, self.scale))


@component
class LocalToWorld:
    """The result, for rendering. It is stale until `TransformSystemGroup` has run. 64 bytes."""

    value: float4x4 = float4x4.identity

    @property
    def position(self) -> float3:
        return self.value.c3.xyz

    @property
    def forward(self) -> float3:
        return self.value.c2.xyz


@component
class PostTransformMatrix:
    """What `LocalTransform` cannot express, such as a different scale on each axis."""

    value: float4x4 = float4x4.identity


@component
class Parent:
    """You set this one. `ParentSystem` keeps `Child` in step."""

    value: Entity


@component(cleanup=True)
class PreviousParent:
    value: Entity


@component(buffer=True, cleanup=True, capacity=0)
class Child:
    value: Entity
