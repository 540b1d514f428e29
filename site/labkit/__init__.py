"""What labs are written against: controls, readouts and pictures. Ready-made views are in `labkit.views`."""

from labkit.colours import colour_of, soft
from labkit.controls import Button, Checkbox, ControlSet, Select, Slider, Tabs, TextArea
from labkit.errors import LabError
from labkit.formatting import format_bytes, format_number
from labkit.lab import Lab, Pointer, Task
from labkit.loading import LabSource, find_labs
from labkit.picture import Picture, View
from labkit.readouts import Readout, ReadoutSet
from labkit.session import Session
from labkit.text import text_width

__all__ = [
    "Button",
    "Checkbox",
    "ControlSet",
    "Lab",
    "LabError",
    "LabSource",
    "Picture",
    "Pointer",
    "Readout",
    "ReadoutSet",
    "Select",
    "Session",
    "Slider",
    "Tabs",
    "Task",
    "TextArea",
    "View",
    "colour_of",
    "find_labs",
    "format_bytes",
    "format_number",
    "soft",
    "text_width",
]
