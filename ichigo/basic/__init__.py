"""The language: reading, parsing, compiling and running IchigoJam BASIC."""
