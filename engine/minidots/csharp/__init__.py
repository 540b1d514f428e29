"""Compiles and runs C# 9 that uses Unity's Entities API."""
