"""A BASIC expression that a tool can ask about, without the machine noticing."""

from types import FunctionType, SimpleNamespace

from ..wording import tr
from .compiler.draft import Situation
from .compiler.functions import statement_code
from .compiler.namespace import namespace_for
from .errors import Error
from .keywords import Does, keywords_that
from .parser import parse_answer
from .program import LONGEST_LINE
from .runtime import Runtime
from .site import Site


class Condition:
    """As in an answer to INPUT, a division by 0 is skipped and a missing array cell is 0."""

    def __init__(self, runtime: Runtime, text: bytes) -> None:
        if len(text) > LONGEST_LINE:
            raise ValueError(tr("it is over {most} characters long", most=LONGEST_LINE))
        self.text = text
        self._statement = parsed = parse_answer(text, runtime.table, runtime.program.labels)
        if parsed.mistake or text[parsed.length :].strip(b" "):
            error, at = Error.SYNTAX, parsed.length
            if parsed.mistake:
                error, at = parsed.mistake.error, parsed.mistake.token.start
            raise ValueError(tr("{error} at column {column}", error=error.value, column=at + 1))
        for keyword in parsed.keywords():
            if keyword in keywords_that(Does.ACT):
                raise ValueError(tr("{keyword} has a side effect", keyword=keyword))
            if keyword == '"':
                raise ValueError(tr("a string has no address here; use its code"))
        self._names = namespace_for(runtime) | {"clock": SimpleNamespace(left=0)}

    def holds_at(self, address: int) -> bool:
        code, _ = statement_code(Situation(Site(address, self._statement, address)))
        return bool(FunctionType(code, self._names)())
