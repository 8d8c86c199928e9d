"""Translates expressions into instructions.

A value is worked out in one of r0 to r3, using only the registers above it. One that needs more
than are left, or calls a routine, is worked out in r0 while the lower ones wait on the stack.
That is seldom, since an operator's harder side goes first.

A register's low 16 bits hold the value. Its span is that of all 32, and so tells when it must be
extended or checked. `span_of` would not do, since it takes a sum never to wrap.
"""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ...basic.errors import Error
from ...basic.reader import string_end
from ...basic.spans import Span, corners, exactly
from ...basic.syntax import Binary, Call, Element, Node, Number, String, Unary, Variable, nodes_in
from ...board.memory import ARRAY_LENGTH, wrap
from .assembler import opposite_of, rows_of
from .routines import STACK_LIMIT, STACK_TAKEN

_REGISTERS = 4
_TRUTH, _BYTE, _INDEX = Span(0, 1), Span(0, 255), Span(0, ARRAY_LENGTH - 1)
_POSITIVE, _SIGNED, _UNSIGNED = Span(0, 0x7FFF), Span(-0x8000, 0x7FFF), Span(0, 0xFFFF)
_ANYTHING = Span(-1 << 31, 1 << 31)

_IN_EITHER_ORDER = {"*": "muls", "&": "ands", "|": "orrs", "^": "eors"}
_SYMMETRIC = ("+", "*", "&", "|", "^", "=", "==", "<>")
_SHIFTS = {"<<": "shift_left", ">>": "shift_right"}
_DIVISIONS = ("/", "%")
RELATIONS = {"=": "eq", "==": "eq", "<>": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
# Each makes 1 or 0 of the difference of two sides, which is in a.
_TRUTH_OF = {
    "eq": "negs {b}, {a}; adcs {a}, {b}",
    "ne": "subs {b}, {a}, #1; sbcs {a}, {b}",
    "lt": "lsrs {a}, {a}, #31",
    "le": "subs {a}, #1; lsrs {a}, {a}, #31",
    "gt": "negs {a}, {a}; lsrs {a}, {a}, #31",
    "ge": "mvns {a}, {a}; lsrs {a}, {a}, #31",
}


class TooDeep(Exception):
    """Says that an expression would need more stack than a board is sure to have.

    Its argument is the statement's address.
    """


class _Needs(NamedTuple):
    """Says what working out a value takes. Of two, the greater is the harder."""

    calls: bool  # a routine, so that it must be worked out in r0
    registers: int


class _Side(NamedTuple):
    """Names the register that holds one side of an operator."""

    register: int
    span: Span


def constant_of(node: Node) -> int | None:
    """Return the value of a number, which may have a minus sign."""
    if isinstance(node, Unary) and node.operator == "-" and isinstance(node.operand, Number):
        return wrap(-node.operand.value)
    return node.value if isinstance(node, Number) else None


def goes_first(later: Node, earlier: Node) -> bool:
    """Say whether the later value is the harder, and would give the same error if it went first."""
    return _needs(later) > _needs(earlier) and len(_errors_in(later, earlier)) < 2


def _errors_in(*nodes: Node) -> set[Error]:
    """Return the errors that those values may give, which are their only effect."""
    errors = set()
    for node in nodes_in(*nodes):
        match node:
            case Element():
                errors.add(Error.INDEX)
            case Binary("/" | "%", _, divisor) if not constant_of(divisor):
                errors.add(Error.DIVIDE_BY_ZERO)
    return errors


def _is_within(span: Span, bounds: Span) -> bool:
    return bounds.low <= span.low and span.high <= bounds.high


def _is_below(node: Node, limit: int) -> bool:
    return isinstance(node, Number) and 0 <= node.value < limit


def _power_of_two(node: Node) -> int:
    """Return n if the node is the positive number 2 to the n, and otherwise 0."""
    number = max(constant_of(node) or 0, 0)
    return number.bit_length() - 1 if number.bit_count() == 1 else 0


def _simplified(node: Node) -> Node:
    """Spell logic as plain operators, put a constant on the right, and multiply by shifting."""
    match node:
        case Unary("NOT", operand):
            return Binary("=", operand, Number(0))
        case Binary("AND" | "OR" as operator, left, right):
            return Binary("&" if operator == "AND" else "|", _truth(left), _truth(right))
        case Binary(operator, left, right):
            if operator in _SYMMETRIC and isinstance(left, Number):
                left, right = right, left
            if operator == "*" and (power := _power_of_two(right)):
                return Binary("<<", left, Number(power))
            return Binary(operator, left, right)
    return node


def _truth(node: Node) -> Node:
    """Return a node that is 1 if that one is not zero, and otherwise 0."""
    is_truth = isinstance(node, Binary) and node.operator in (*RELATIONS, "AND", "OR")
    return node if is_truth else Binary("<>", node, Number(0))


def _is_immediate(operator: str, right: Node) -> bool:
    """Say whether one instruction holds both the operator and its right side."""
    return _is_below(right, 256 if operator in ("+", "-") else 16 if operator in _SHIFTS else 0)


@lru_cache(1024)
def _needs(node: Node) -> _Needs:
    if constant_of(node) is not None:
        return _Needs(False, 1)
    match _simplified(node):
        case Binary(operator, left, right) if _is_immediate(operator, right):
            return _needs(left)
        case Binary(operator, left, right) if operator in _DIVISIONS:
            return _needs_in_turn(left, right) if _power_of_two(right) else _Needs(True, _REGISTERS)
        case Binary(operator, left, right) if operator in _SHIFTS:
            return _needs_in_turn(left, right, calls=True)
        case Binary(_, left, right):
            return _needs_in_turn(*((right, left) if goes_first(right, left) else (left, right)))
        case Unary(_, operand) | Element(operand):
            return _needs(operand)
        case Call(name, arguments):
            return _needs_in_turn(*arguments, calls=name != "ABS")
    return _Needs(False, 1)


def _needs_in_turn(*nodes: Node, calls: bool = False) -> _Needs:
    """Return what it takes to work out each value while those before it are held."""
    each = [_needs(it) for it in nodes]
    registers = max(2, *(held + it.registers for held, it in enumerate(each)))
    return _Needs(calls or any(it.calls for it in each), registers)


def _span_after(operator: str, left: Span, right: Span) -> Span:
    """Return a register's span after the one instruction that does that operator."""
    if operator in ("+", "-", "*"):
        return corners(operator, left, right)
    masks = [it.high for it in (left, right) if _is_within(it, _UNSIGNED)]
    if operator == "&" and masks:
        return Span(0, min(masks))
    return Span(0, (1 << max(masks).bit_length()) - 1) if len(masks) == 2 else _ANYTHING


class Expressions:
    """Collects rows of instructions. Each method that is given a register leaves a value there."""

    def __init__(self, name: str) -> None:
        self.name = name  # with which its labels start
        self.rows: list[str] = []
        self.address = 0  # of the statement
        self.text = b""  # in which its strings are
        self._stack_used = STACK_TAKEN
        self._serial = count()

    def emit(self, text: str, register: int = 0) -> None:
        """Add instructions, in which {a} is that register and {b} the next."""
        self.rows += rows_of(text.replace("{a}", f"r{register}").replace("{b}", f"r{register + 1}"))

    def value(self, node: Node, register: int) -> Span:
        """Emit code that leaves the value in that register, and return the register's span."""
        needs = _needs(node)
        if not register or (not needs.calls and register + needs.registers <= _REGISTERS):
            return self._in_place(node, register)
        self._stack_used += 4 * register
        if self._stack_used > STACK_LIMIT:
            raise TooDeep(self.address)
        lower = "{" + ", ".join(f"r{it}" for it in range(register)) + "}"
        self.emit(f"push {lower}")
        span = self._in_place(node, 0)
        self.emit(f"movs r{register}, r0; pop {lower}")
        self._stack_used -= 4 * register
        return span

    def signed(self, node: Node, register: int) -> Span:
        """Emit code that leaves the value in that register, sign-extended to 32 bits."""
        return self._extend(register, self.value(node, register))

    def exact(self, node: Node, register: int) -> Span:
        """Emit code that leaves the value in that register, extended with its sign or zeros.

        Either form can be compared with a small positive number.
        """
        span = self.value(node, register)
        return span if _is_within(span, _UNSIGNED) else self._extend(register, span)

    def array_offset(self, subscript: Node, register: int) -> None:
        """Check an index, and turn it into an offset from the array's start."""
        if not _is_within(self.exact(subscript, register), _INDEX):
            self.emit(f"cmp r{register}, #{_INDEX.high}; bhi INDEX")
        self.emit("lsls {a}, {a}, #1", register)

    def branch_if(self, is_true: bool, test: Node, label: str) -> None:
        """Emit code that jumps to the label if the test is true, or if it is false.

        A relation with a number leaves its other side in r0.
        """
        match test, _simplified(test):
            case Binary("AND" | "OR" as operator, left, right), _ if not _errors_in(right):
                deciding, past = operator == "OR", f"{self.name}_past_{next(self._serial)}"
                self.branch_if(deciding, left, label if deciding == is_true else past)
                self.branch_if(is_true, right, label)
                self.emit(f"{past}:")
                return
            case _, Binary(operator, left, right) if operator in RELATIONS:
                one, other = self._compared(operator, left, right, 0)
                self.emit(f"cmp {one}, {other}")
                condition = RELATIONS[operator]
            case _:
                self.value(test, 0)
                self.emit("lsls r0, r0, #16")
                condition = "ne"
        self.emit(f"b{condition if is_true else opposite_of(condition)} {label}")

    def _extend(self, register: int, span: Span) -> Span:
        """Sign-extend a register that has that span, if it needs it, and return its new span."""
        if _is_within(span, _SIGNED):
            return span
        self.emit("sxth {a}, {a}", register)
        return _SIGNED

    def _in_place(self, node: Node, register: int) -> Span:
        if (number := constant_of(node)) is not None:
            self._constant(number, register)
            return exactly(number)
        match _simplified(node):
            case Variable(letter):
                self.emit(f"ldrh r{register}, [r7, #{2 * letter}]")
                return _UNSIGNED
            case String(offset):
                self._string(self.text[offset : string_end(self.text, offset) + 1], register)
                return _POSITIVE
            case Element(subscript):
                self.array_offset(subscript, register)
                self.emit("ldrsh {a}, [r5, {a}]", register)
                return _SIGNED
            case Binary(operator, left, right) if operator in RELATIONS:
                return self._relation(operator, left, right, register)
            case Binary(operator, left, right) if operator in _SHIFTS:
                return self._shift(operator, left, right, register)
            case Binary(operator, left, right) if operator in _DIVISIONS:
                return self._division(operator, left, right, register)
            case Binary(operator, left, right):
                return self._plain(operator, left, right, register)
            case Unary(operator, operand):
                self.value(operand, register)
                self.emit("negs {a}, {a}" if operator == "-" else "mvns {a}, {a}", register)
                return _ANYTHING
            case Call("ABS", (operand,)):
                self.signed(operand, register)
                self.emit("asrs {b}, {a}, #31; eors {a}, {b}; subs {a}, {a}, {b}", register)
                return _UNSIGNED
            case Call("PEEK", (address,)):
                self.value(address, 0)
                self.emit("bl peek")
                return _BYTE
            case Call("SCR", (x, y)):
                self.exact(x, 0)
                self.exact(y, 1)
                self.emit("bl cell")
                return _BYTE
        raise ValueError(f"{node} has no translation")

    def _string(self, content: bytes, register: int) -> None:
        """Put a copy among the instructions, just where pc points, and jump over it."""
        label = f"{self.name}_string_{next(self._serial)}"
        self.emit(f"mov {{a}}, pc; b {label}", register)
        for at in range(0, len(content) + 1, 2):
            self.emit(f".short #{int.from_bytes(content[at : at + 2], 'little')}")
        self.emit(f"{label}: subs {{a}}, {{a}}, r4", register)

    def _constant(self, number: int, register: int) -> None:
        size = ~number if number < 0 else number
        zeros = (size & -size).bit_length() - 1
        if size < 256:
            self.emit(f"movs r{register}, #{size}")
        elif size >> zeros < 256:
            self.emit(f"movs r{register}, #{size >> zeros}; lsls {{a}}, {{a}}, #{zeros}", register)
        else:
            self.emit(f"movs r{register}, #{size >> 8}; lsls {{a}}, {{a}}, #8", register)
            self.emit(f"adds r{register}, #{size & 255}")
        if number < 0:
            self.emit("mvns {a}, {a}", register)

    def _sides(self, left: Node, right: Node, register: int) -> tuple[_Side, _Side]:
        """Work out two values: one in that register, and the other in one above it."""
        if goes_first(right, left):
            return self._sides(right, left, register)[::-1]
        span, (calls, spare) = self.value(left, register), _needs(right)
        if calls and spare < _REGISTERS:  # the first waits just above those that the second uses
            self.emit(f"movs r{spare}, r0")
            return _Side(spare, span), _Side(0, self.value(right, 0))
        return _Side(register, span), _Side(register + 1, self.value(right, register + 1))

    def _plain(self, operator: str, left: Node, right: Node, register: int) -> Span:
        name = _IN_EITHER_ORDER.get(operator, "adds" if operator == "+" else "subs")
        if isinstance(right, Number) and _is_immediate(operator, right):
            span = self.value(left, register)
            self.emit(f"{name} r{register}, #{right.value}")
            return _span_after(operator, span, exactly(right.value))
        one, other = self._sides(left, right, register)
        if operator in _IN_EITHER_ORDER:
            self.emit(f"{name} r{register}, r{max(one.register, other.register)}")
        else:
            self.emit(f"{name} r{register}, r{one.register}, r{other.register}")
        return _span_after(operator, one.span, other.span)

    def _shift(self, operator: str, left: Node, right: Node, register: int) -> Span:
        span = self.value(left, register)
        if isinstance(right, Number) and _is_immediate(operator, right):
            if not right.value:
                return span
            operands, least = f"{{a}}, {{a}}, #{right.value}", right.value
        elif self.signed(right, 1).low >= 0:
            operands, least = "r0, r1", 0
        else:
            self.emit(f"bl {_SHIFTS[operator]}")
            return _ANYTHING
        if operator == "<<":
            self.emit(f"lsls {operands}", register)
            return _ANYTHING
        if not _is_within(span, _UNSIGNED):
            self.emit("uxth {a}, {a}", register)
        self.emit(f"lsrs {operands}", register)
        return Span(0, _UNSIGNED.high >> least)

    def _division(self, operator: str, left: Node, right: Node, register: int) -> Span:
        self.signed(left, register)
        if not (power := _power_of_two(right)):
            self.signed(right, 1)
            self.emit("bl divide" if operator == "/" else "bl divide; movs r0, r1")
            return _ANYTHING
        # A shift rounds down, so a negative number is first raised by all but 1 of the divisor.
        self.emit(f"asrs {{b}}, {{a}}, #31; lsrs {{b}}, {{b}}, #{32 - power}", register)
        self.emit("adds {b}, {b}, {a}", register)
        if operator == "/":
            self.emit(f"asrs {{a}}, {{b}}, #{power}", register)
        else:
            self.emit(f"asrs {{b}}, {{b}}, #{power}; lsls {{b}}, {{b}}, #{power}", register)
            self.emit("subs {a}, {a}, {b}", register)
        return _SIGNED

    def _relation(self, operator: str, left: Node, right: Node, register: int) -> Span:
        one, other = self._compared(operator, left, right, register)
        if other != "#0":
            self.emit(f"subs r{register}, {other if '#' in other else f'{one}, {other}'}")
        self.emit(_TRUTH_OF[RELATIONS[operator]], register)
        return _TRUTH

    def _compared(self, operator: str, left: Node, right: Node, register: int) -> tuple[str, str]:
        """Work out both sides of a relation, and return the operands that hold them."""
        is_equality = operator in _SYMMETRIC
        if _is_below(right, 256):
            (self.exact if is_equality else self.signed)(left, register)
            return f"r{register}", f"#{constant_of(right)}"
        one, other = self._sides(left, right, register)
        if not (is_equality and all(_is_within(it.span, _UNSIGNED) for it in (one, other))):
            self._extend(*one)
            self._extend(*other)
        return f"r{one.register}", f"r{other.register}"
