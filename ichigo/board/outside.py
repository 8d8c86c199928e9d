"""Every question to the outside world goes through here, so that a replay need not ask again."""

import sys
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from .component import Component

_Answer = TypeVar("_Answer")
_BYTES_AN_ENTRY = 120  # in a dict, with its key


class Answers:
    """By the question's number, each answer that differed from the last on its subject."""

    def __init__(self, count: int = 0) -> None:
        self.count = count
        self.news: dict[int, Any] = {}
        self.size = 0

    def add(self, number: int, answer: object) -> None:
        self.news[number] = answer
        self.size += _BYTES_AN_ENTRY + sys.getsizeof(answer)

    def between(self, after: int, last: int) -> "Answers":
        part = Answers(last)
        for number, answer in self.news.items():
            if after < number <= last:
                part.add(number, answer)
        return part


class Outside(Component):
    STATE = ("asked", "_known")

    def __init__(self) -> None:
        self.asked = 0
        self._known: dict[Hashable, Any] = {}
        self.answers = Answers()  # history, not state: going back leaves it as it is

    def ask(self, subject: Hashable, question: Callable[[], _Answer]) -> _Answer:
        self.asked += 1
        answers, known = self.answers, self._known.get(subject)
        if self.asked > answers.count:
            answers.count = self.asked
            if (answer := question()) != known:
                answers.add(self.asked, answer)
        self._known[subject] = answers.news.get(self.asked, known)
        return cast(_Answer, self._known[subject])

    def expect(self, subject: Hashable, change: Callable[[Any], object]) -> None:
        """We have changed the answer ourselves, so it is no news."""
        self._known[subject] = change(self._known.get(subject))
