"""Jobs, from the decorator to the call of the function.

`declare.py` and `signature.py` read a function's annotations and make a `Job`. Start with `launch.py`, the one route
that every job takes when it is run or scheduled. It ends at an executor: `plain.py` here, or the compiler's.
"""
