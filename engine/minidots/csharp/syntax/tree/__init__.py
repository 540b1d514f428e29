"""The syntax tree of C# 9: plain data, with one class for each construct.

Fields are positional, to suit `match`. Nodes compare by identity, so they can be keys.
"""

from .declarations import *  # noqa: F403
from .expressions import *  # noqa: F403
from .node import *  # noqa: F403
from .patterns import *  # noqa: F403
from .statements import *  # noqa: F403
from .types import *  # noqa: F403
