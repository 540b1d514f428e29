"""What lowered C# needs while it runs, besides the engine: types, objects, exceptions, text formats and the console.

A number is a Python number (see `minidots.values`), a struct is an immutable value, a tuple is a tuple, a string is a
`str`, and `null` is None. An object of a class is a Python object whose `cs_type` is its `TypeInfo`.
"""
