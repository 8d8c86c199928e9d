"""Feeds lark a statement's tokens, read as the board reads them, and adds up what that costs."""

from collections.abc import Container

import lark

from . import costs, reader, syntax
from .errors import Error
from .grammar import Phrase, grammar, terminals
from .reader import STOP, Table, Token
from .syntax import NESTING_LIMIT, Fault, Labels, Mistake, Node, Statement

_BINARY = frozenset("* / % & ^ << >> + - | = == <> < <= > >= AND OR".split())  # noqa: SIM905
_UNARY = frozenset(("-", "~", "NOT"))
_BLIND_TO_ELSE = ("LIST", "RENUM", "OK")  # they take its E for their argument
_END = "$END"
_OPERAND_TERMINALS = {reader.NUMBER: "NUMBER", reader.VARIABLE: "VARIABLE", "@": "NUMBER"}


class Feeder:
    """Reads one statement or answer, asking lark at each token what may come next."""

    def __init__(self, text: bytes, table: Table, labels: Labels) -> None:
        self._text = text
        self._full_table = self._table = table
        self._labels = labels
        self._lark = grammar().parse_interactive("")
        self._at = 0
        self._cycles = costs.STATEMENT
        self._tokens: list[Token] = []
        self._mistake: Mistake | None = None
        self._after_operator = False
        self._signs = [0]  # unary operators still open, in each bracket
        self._depth = 0

    def statement(self) -> Statement:
        first = self._read()
        if first.kind in ("REM", "ELSE", "@", reader.NUMBER):
            return self._unparsed(first)
        if not self._offer(first):
            mistake = Mistake(Error.SYNTAX, first)
            return Statement(syntax.MISTAKE, (), len(self._text), self._cycles, (), mistake)
        return self._rest()

    def answer(self) -> Statement:
        self._feed("ANSWER", syntax.ANSWER)
        return self._rest()

    def _unparsed(self, first: Token) -> Statement:
        """Return a comment, a label, a line to store, or an ELSE, which is that word alone."""
        name = syntax.EDIT if first.kind == reader.NUMBER else first.kind
        length = len(self._text.partition(b":")[0] if name == syntax.LABEL else self._text)
        return Statement(name, (), first.end if name == "ELSE" else length, self._cycles, (first,))

    def _rest(self) -> Statement:
        while self._offer(token := self._next_token()):
            if token.kind == "THEN":
                break
        (name, arguments), whole = self._finish(token)
        if token.kind == "THEN" and name == "IF":
            token = Token(STOP, token.end, token.end)
        elif name == "DRAW" and len(arguments) < 5 and token.kind != STOP:
            self._at = token.end  # the board took it for a comma and never puts it back
            token = self._read()
        bad_end = whole and name != "IF" and token.kind not in (STOP, "ELSE")
        if bad_end:
            self._note(Error.SYNTAX, token)
        return Statement(
            name,
            arguments,
            token.start,
            self._cycles,
            tuple(self._tokens),
            self._mistake,
            bad_end,
            self._depth,
            carried_cycles=0 if token.kind == STOP else costs.reading(token),
        )

    def _expected(self) -> Container[str]:
        """The terminals that may come next. LALR's tables let through a few that then fail."""
        choices: Container[str] = self._lark.choices()  # type: ignore[no-untyped-call]
        return choices

    def _read(self) -> Token:
        token = self._table.read(self._text, self._at)
        self._cycles += costs.reading(token)
        return token

    def _next_token(self) -> Token:
        """An expression's start picks the short table, and its end the full one.

        Either makes the board forget the token that it looked ahead at, and read it again.
        """
        expected = self._expected()
        if terminals()["*"] in expected:
            self._signs[-1] = 0
            token = self._read()
            self._after_operator = token.kind in _BINARY
            if self._after_operator:
                return token
            self._table = self._full_table
            return self._read()
        if "NUMBER" not in expected:
            return self._read()
        if not self._after_operator:
            if _END in expected or terminals()[")"] in expected:
                token = self._read()
                if self._is_no_expression(token, expected):
                    return token
            self._table = self._full_table.short
        token = self._read()
        self._after_operator = token.kind in _UNARY
        self._signs[-1] += self._after_operator
        return token

    def _is_no_expression(self, token: Token, expected: Container[str]) -> bool:
        if "TEXT" in expected and token.kind.endswith(('"', "$(")):
            return True
        if token.kind == "ELSE" and _END in expected:
            return self._tokens[-1].kind not in _BLIND_TO_ELSE
        return token.kind == (STOP if _END in expected else ")")

    def _offer(self, token: Token) -> bool:
        """Give the token to lark. False if the statement cannot go on with it."""
        terminal = _OPERAND_TERMINALS.get(token.kind) or terminals().get(token.kind, "")
        expected = self._expected()
        if token.kind == '"':
            terminal = "TEXT" if "TEXT" in expected else "STRING"
        if terminal not in expected:
            return False
        self._depth = max(self._depth, sum(self._signs) + len(self._signs) - 1)
        if self._depth > NESTING_LIMIT:
            self._note(Error.COMPLEX, token)
            return False
        value, token = self._value_of(token, terminal)
        if not self._feed(terminal, token.kind, value):
            return False
        if token.kind.endswith(("(", "[")):
            self._signs.append(0)
        elif token.kind in (")", "]"):
            self._signs.pop()
        self._tokens.append(token)
        self._at = token.end
        return True

    def _value_of(self, token: Token, terminal: str) -> tuple[Node | None, Token]:
        """Its node, and the token grown to cover a string or a label's name."""
        if token.kind == reader.NUMBER:
            return syntax.Number(token.value), token
        if token.kind == reader.VARIABLE:
            return syntax.Variable(token.value), token
        if token.kind == "@":
            return self._label(token)
        if token.kind != '"':
            return None, token
        start, end = token.end, reader.string_end(self._text, token.end)
        node = syntax.Text(start, self._text[start:end])
        token = token._replace(end=min(end + 1, len(self._text)))
        return node if terminal == "TEXT" else syntax.String(start), token

    def _label(self, token: Token) -> tuple[Node, Token]:
        written = reader.label_at(self._text, token.start)
        for label, number in ((written, 0),) if self._labels is None else self._labels:
            if self._text.startswith(label, token.start):
                return syntax.Number(number), token._replace(end=token.start + len(label))
        token = token._replace(end=token.start + len(written))
        self._note(Error.LINE, token)
        return Fault(Error.LINE), token

    def _feed(self, terminal: str, spelling: str, node: Node | None = None) -> bool:
        token = lark.Token(terminal, spelling)
        token.value = node or spelling
        try:
            self._lark.feed_token(token)
        except lark.UnexpectedToken:
            return False
        return True

    def _finish(self, stopped_at: Token) -> tuple[Phrase, bool]:
        """End the statement, making up what it lacks. Also says whether it lacked nothing."""
        whole = True
        while True:
            if _END in self._expected():
                try:
                    return self._lark.feed_token(lark.Token(_END, "")), whole
                except lark.UnexpectedToken:
                    pass
            whole = False
            fault = Fault(self._note(Error.SYNTAX, stopped_at))
            fillers = [("FAULT", fault), ("UNCLOSED", fault)]
            for terminal, node in (*fillers, *((terminals()[k], None) for k in (",", "TO", "="))):
                if terminal in self._expected() and self._feed(terminal, "", node):
                    break

    def _note(self, error: Error, token: Token) -> Error:
        """Only the first mistake counts: the run never gets past it."""
        self._mistake = self._mistake or Mistake(error, token)
        return self._mistake.error
