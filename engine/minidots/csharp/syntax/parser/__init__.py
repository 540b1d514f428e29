"""A recursive-descent parser, with one method for each rule of C#'s grammar.

It is one object, whose class is built up in layers. Each file adds the rules for one part of the language:

    cursor → types → patterns → primaries → expressions → statements → members → files

C# often needs to look far ahead, to tell a cast from parentheses or `<` from type arguments. The methods named
`after_...` and `at_...` do that on tokens alone. No node is built twice, so the time is linear in the file's length.
"""

from .files import FileParser as Parser

__all__ = ["Parser"]
