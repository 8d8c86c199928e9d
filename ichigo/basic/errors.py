"""The error messages."""

from enum import Enum


class Error(Enum):
    SYNTAX = "Syntax error"
    OUT_OF_MEMORY = "Out of memory"
    STACK_OVERFLOW = "Stack overflow"
    NOT_MATCH = "Not match"
    LINE = "Line error"
    DIVIDE_BY_ZERO = "Divide by 0"
    INDEX = "Index out of range"
    FILE = "File error"
    SEGMENTATION_FAULT = "Segmentation Fault"
    COMPLEX = "Complex expression"
    ILLEGAL_ARGUMENT = "Illegal argument"
    TOO_LONG = "Too long"
    STRAY = "Past the screen"  # ours: only a large program meets it
    BREAK = "Break"


class BasicError(Exception):
    """Ends the run. The address is that of the text at fault, if not the running statement's."""

    def __init__(self, error: Error, address: int | None = None, value: int | None = None) -> None:
        super().__init__(error.value)
        self.error = error
        self.address = address
        self.value = value  # the index or the line that does not exist
