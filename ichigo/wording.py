"""Marks the words that a person reads, so that they can be translated."""


def tr(english: str, /, **values: object) -> str:
    """The text, with each {name} filled in."""
    return english.format(**values)
