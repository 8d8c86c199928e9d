"""Keeps a mend from losing a person's work, and from doing anything twice."""

import re
from itertools import pairwise

from ...basic.keywords import Does, keywords_that
from ...basic.lint import statements_of
from ...basic.reader import Table
from ...basic.syntax import Labels, Statement

_AS_A_COMMAND = rb"(^|[:;0-9)\]\"]|THEN|ELSE|(?<![A-Z])[A-Z] ) *%s(?![A-Z])"
_NUMBER = re.compile(rb"[0-9]+")
_STORE_BEFORE_THEY_FAIL = keywords_that(Does.STORE, but_not=Does.ACT | Does.STACK)


def guesses_at_harm(typed: bytes, mended: bytes, table: Table, labels: Labels) -> bool:
    """Return whether the mend guesses a command that erases, overwrites or loads, or its slot."""
    for start, statement in statements_of(mended, table, labels):
        if statement.does(Does.ERASE):
            is_typed = re.search(_AS_A_COMMAND % statement.name.encode(), typed.upper())
            numbers = set(_NUMBER.findall(_text_of(mended, start, statement)))
            if not is_typed or not numbers <= set(_NUMBER.findall(typed)):
                return True
    return False


def still_to_run(typed: bytes, mended: bytes, table: Table, labels: Labels) -> bytes | None:
    """Return what to enter so that a direct line that failed ends as the mended one would have.

    What ran before the fault runs again only if that is harmless. Return None if there is no way.
    """
    *done, (start, failed) = statements_of(typed, table, labels)
    meant = {at: _text_of(mended, at, it) for at, it in statements_of(mended, table, labels)}
    if failed.bad_end and failed.name in _STORE_BEFORE_THEY_FAIL:
        if meant.get(start) == _text_of(typed, start, failed):
            done.append((start, failed))
        elif failed.name == "LET" and repr(failed.arguments[0]) in repr(failed.arguments[1:]):
            return None  # as in A=A+1O, which has spoilt A
    if all(it.does(Does.REPEAT) for _, it in done):
        return mended
    while done[-1][1].does(Does.REPEAT) and done[-1][1].name != "ELSE":
        done.pop()
    names = [it.name for _, it in done]
    is_as_typed = all(meant.get(at) == _text_of(typed, at, it) for at, it in done)
    if names.count("FOR") > names.count("NEXT") or not is_as_typed:
        return None
    following = dict(pairwise([*meant, len(mended)]))
    return mended[following[done[-1][0]] :]


def _text_of(line: bytes, start: int, statement: Statement) -> bytes:
    return line[start : start + statement.length].rstrip(b" ")
