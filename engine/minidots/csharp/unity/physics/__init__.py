"""Unity.Physics. `colliders.py` and `bodies.py` have the components, `simulation.py` the events and the queries, and
`baking.py` makes bodies from UnityEngine's `Collider` and `Rigidbody`.
"""

from minidots.physics import PhysicsSystemGroup, PhysicsVelocity

from .baking import BAKERS

__all__ = ["BAKERS", "PhysicsSystemGroup", "PhysicsVelocity"]
