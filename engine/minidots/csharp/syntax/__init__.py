"""Reads C# 9 into a syntax tree. This is the only reader of C# in the project."""
