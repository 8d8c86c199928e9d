"""Pass 4: writes the shape as nested `while` and `if`, and places the clock's bookkeeping.

A forward jump falls out of its branch; where that could reach the wrong code, it sets `go` and
the code in between is guarded. Cycles are added up while writing, as `owed`, and taken from the
local `left` only where paths meet.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from .draft import Draft, Edge
from .graph import after_edge
from .shape import Shape

# Python allows 20 nested loops and 100 levels of indentation.
_DEEPEST_LOOP, _DEEPEST_BRANCH = 16, 36


class TooDeep(Exception):
    pass


@dataclass
class _Jump:
    target: int
    owed: int
    sets_go: bool = False
    breaks: bool = False

    def lines(self) -> list[str]:
        lines = [f"left -= {self.owed}"] if self.owed else []
        if self.sets_go:
            lines.append(f"go = {self.target}")
        if self.breaks:
            lines.append("break")
        return lines


_Block: TypeAlias = list["str | _Jump | _Block"]  # a nested list is indented


def _render(block: _Block, indent: str) -> Iterator[str]:
    for item in block:
        if isinstance(item, list):
            yield from list(_render(item, indent + " ")) or [indent + " pass"]
        else:
            yield from (indent + it for it in ([item] if isinstance(item, str) else item.lines()))


class Layout:
    def __init__(self, shape: Shape, blanks: dict[str, str], margin: int) -> None:
        self._shape, self._blanks, self._margin = shape, blanks, margin
        self._open_loops: list[tuple[int, list[_Jump]]] = []  # each head, and the jumps that break
        self._depth = 0

    def lines(self, indent: str) -> list[str]:
        return list(_render(self._sequence(0, 0)[0], indent))

    def _sequence(self, first: int, owed: int, in_body: bool = False) -> tuple[_Block, list[_Jump]]:
        """A place and all that is written after it; and the jumps that fall out at the end."""
        self._depth += 1
        if self._depth > _DEEPEST_BRANCH or len(self._open_loops) > _DEEPEST_LOOP:
            raise TooDeep
        block, falling, todo = self._statement(first, owed) if in_body else self._place(first, owed)
        while todo:
            index = todo.pop(0)
            arriving = [jump for jump in falling if jump.target == index]
            passing = [jump for jump in falling if jump.target != index]
            owed = min(jump.owed for jump in arriving)
            for jump in arriving:
                jump.owed -= owed
            part, onward, followers = self._place(index, owed)
            block += self._guarded(falling, f"go == {index}", part) if passing else part
            falling, todo = passing + onward, followers + todo
        self._depth -= 1
        return block, falling

    @staticmethod
    def _guarded(falling: list[_Jump], condition: str, part: _Block) -> _Block:
        for jump in falling:
            jump.sets_go = True
        return [f"if {condition}:", part]

    def _place(self, index: int, owed: int) -> tuple[_Block, list[_Jump], list[int]]:
        if index not in self._shape.bodies:
            return self._statement(index, owed)
        self._open_loops.append((index, []))
        body, falling = self._sequence(index, 0, in_body=True)
        breaking = self._open_loops.pop()[1]
        if leaving := [jump for jump in falling if jump.target != index]:
            mixed = len(leaving) < len(falling)
            body += self._guarded(falling, f"go != {index}", ["break"]) if mixed else ["break"]
        block: _Block = [_Jump(index, owed), "while True:", body]
        return block, breaking + leaving, list(self._shape.after_loop[index])

    def _statement(self, index: int, owed: int) -> tuple[_Block, list[_Jump], list[int]]:
        draft = self._shape.drafts[index]
        owed += draft.cycles
        if draft.timed:
            lines = self._filled(draft.lines, "")
            block: _Block = [f"clock.left = left - {owed}", *lines, "left = clock.left"]
            owed = 0
        else:
            block = [*self._filled(draft.lines, f"clock.left = left - {owed}; ")]
        followers = list(self._shape.after_statement[index])
        falling: list[_Jump] = []
        for edge, target in self._shape.edges(index):
            flat = not falling  # every branch so far has gone elsewhere, so no else is needed
            in_line = flat and not edge.condition and target in self._shape.inline
            branch, onward = self._edge(index, draft, edge, target, owed, in_line)
            if edge.condition:
                block += [
                    f"{'if' if flat else 'elif'} {self._filled([edge.condition])[0]}:",
                    branch,
                ]
            else:
                block += branch if flat else ["else:", branch]
            if in_line and target is not None and target > index:
                followers.insert(0, target)
            falling += onward
        return block, falling, followers

    def _edge(
        self, index: int, draft: Draft, edge: Edge, target: int | None, owed: int, in_line: bool
    ) -> tuple[_Block, list[_Jump]]:
        owed += edge.cycles
        lines = self._filled(edge.lines)
        after = after_edge(self._shape.places[index], draft.situation.site, edge)
        leave = f"return leave({after.address or edge.address}, {after.loops}, {after.calls})"
        if target is None:
            return [f"clock.left = left - {owed}", *lines, leave], []
        block: _Block = [*lines]
        if target <= index or draft.timed:
            block += [_Jump(target, owed), f"if left <= {self._margin}: clock.left = left; {leave}"]
            owed = 0
        if target > index and target in self._shape.inline and not in_line:
            rest, falling = self._sequence(target, owed)
            return block + rest, falling
        jump = _Jump(target, owed)
        if self._open_loops:
            head, breaking = self._open_loops[-1]
            if target == head:
                return [*block, "continue"], []
            if target not in self._shape.bodies[head]:
                jump.breaks = True
                breaking.append(jump)
                return [*block, jump], []
        return [*block, jump], [jump]

    def _filled(self, lines: list[str] | tuple[str, ...], settle: str = "") -> list[str]:
        return [line.format(settle=settle, **self._blanks) for line in lines]
