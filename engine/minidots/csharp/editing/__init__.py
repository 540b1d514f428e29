"""What an editor asks about one file while it is being typed: its errors, what can come next, and what a name means.

Positions are offsets into the text. No function here runs the program, and none raises for unfinished code.
"""

from .completion import Completion, complete
from .errors import Mark, marks
from .hovering import Hover, hover
from .scripts import script_files

__all__ = ["Completion", "Hover", "Mark", "complete", "hover", "marks", "script_files"]
