"""Translates expressions into instructions.

A value is worked out in one of r0 to r3, using only the registers above it. One that needs more
than are left, or calls a routine, is worked out in r0 while the lower ones wait on the stack.
"""

from enum import Flag, auto

from ...basic.reader import string_end
from ...basic.syntax import Binary, Call, Element, Node, Number, String, Unary, Variable
from ...board.memory import ARRAY_LENGTH, wrap
from .assembler import rows_of
from .routines import STACK_LIMIT, STACK_TAKEN

_REGISTERS = 4
_PLAIN = {"+": "adds {a}, {a}, {b}", "-": "subs {a}, {a}, {b}", "*": "muls {a}, {b}"}
_BITWISE = {"&": "ands", "|": "orrs", "^": "eors", "AND": "ands", "OR": "orrs"}
_SYMMETRIC = ("+", "*", "&", "|", "^", "=", "==", "<>")
_SHIFTS = {"<<": "shift_left", ">>": "shift_right"}
# Each makes 1 or 0 of the difference of its two sides, which is in a.
_IS_ZERO, _IS_NOT_ZERO = "negs {b}, {a}; adcs {a}, {b}", "subs {b}, {a}, #1; sbcs {a}, {b}"
_IS_NEGATIVE = "lsrs {a}, {a}, #31"
RELATIONS = {
    "=": _IS_ZERO,
    "==": _IS_ZERO,
    "<>": _IS_NOT_ZERO,
    "<": _IS_NEGATIVE,
    "<=": "subs {a}, #1;" + _IS_NEGATIVE,
    ">": "negs {a}, {a};" + _IS_NEGATIVE,
    ">=": "mvns {a}, {a};" + _IS_NEGATIVE,
}
_WHEN_FALSE = {"=": "ne", "==": "ne", "<>": "eq", "<": "ge", "<=": "gt", ">": "le", ">=": "lt"}


class TooDeep(Exception):
    """Says that an expression would need more stack than a board is sure to have."""


class HighBits(Flag):
    """Says what is known of a register's high 16 bits. The low 16 bits hold the value."""

    UNKNOWN = 0
    SIGNED = auto()  # the bits above are copies of the sign
    UNSIGNED = auto()  # the bits above are zeros
    POSITIVE = SIGNED | UNSIGNED


def constant_of(node: Node) -> int | None:
    """Return the value of a number, which may have a minus sign."""
    if isinstance(node, Unary) and node.operator == "-" and isinstance(node.operand, Number):
        return wrap(-node.operand.value)
    return node.value if isinstance(node, Number) else None


def _is_below(node: Node, limit: int) -> bool:
    return isinstance(node, Number) and 0 <= node.value < limit


def _simplified(node: Binary) -> Binary:
    """Put a constant on the right, where an instruction may hold it, and multiply by shifting."""
    operator, left, right = node.operator, node.left, node.right
    if operator in _SYMMETRIC and isinstance(left, Number):
        left, right = right, left
    if operator == "*" and isinstance(right, Number) and (right.value & 0xFFFF).bit_count() == 1:
        return Binary("<<", left, Number((right.value & 0xFFFF).bit_length() - 1))
    return Binary(operator, left, right)


def _is_immediate(node: Binary) -> bool:
    """Say whether one instruction holds both the operator and its right side."""
    limit = 256 if node.operator in ("+", "-") else 16 if node.operator in _SHIFTS else 0
    return _is_below(node.right, limit)


def _registers_needed(node: Node) -> int:
    if constant_of(node) is not None:
        return 1
    match node:
        case Binary():
            node = _simplified(node)
            if _is_immediate(node):
                return _registers_needed(node.left)
            if node.operator in ("/", "%", *_SHIFTS):
                return _REGISTERS
            return max(_registers_needed(node.left), _registers_needed(node.right) + 1)
        case Unary("NOT", operand) | Call("ABS", (operand,)):
            return max(_registers_needed(operand), 2)
        case Unary(_, operand) | Element(operand):
            return _registers_needed(operand)
        case Call():
            return _REGISTERS
    return 1


class Expressions:
    """Collects rows of instructions. Each method that is given a register leaves a value there."""

    def __init__(self, name: str) -> None:
        self.name = name  # with which its labels start
        self.rows: list[str] = []
        self.text = b""  # of the statement, for its strings
        self._stack_used = STACK_TAKEN

    def emit(self, text: str, register: int = 0) -> None:
        """Add instructions, in which {a} is that register and {b} the next."""
        self.rows += rows_of(text.replace("{a}", f"r{register}").replace("{b}", f"r{register + 1}"))

    def value(self, node: Node, register: int) -> HighBits:
        """Emit code that leaves the value in that register, and return what its high bits are."""
        if not register or register + _registers_needed(node) <= _REGISTERS:
            return self._in_place(node, register)
        self._stack_used += 4 * register
        if self._stack_used > STACK_LIMIT:
            raise TooDeep
        lower = "{" + ", ".join(f"r{it}" for it in range(register)) + "}"
        self.emit(f"push {lower}")
        known = self._in_place(node, 0)
        self.emit(f"movs r{register}, r0; pop {lower}")
        self._stack_used -= 4 * register
        return known

    def signed(self, node: Node, register: int) -> None:
        """Emit code that leaves the value in that register, sign-extended to 32 bits."""
        if HighBits.SIGNED not in self.value(node, register):
            self.emit("sxth {a}, {a}", register)

    def exact(self, node: Node, register: int) -> HighBits:
        """Emit code that leaves the value in that register, extended with its sign or zeros.

        Either form can be compared with a small positive number. The result says which it is.
        """
        if known := self.value(node, register):
            return known
        self.emit("sxth {a}, {a}", register)
        return HighBits.SIGNED

    def array_offset(self, subscript: Node, register: int) -> None:
        """Check an index, and turn it into an offset from the array's start."""
        self.exact(subscript, register)
        if not _is_below(subscript, ARRAY_LENGTH):
            self.emit(f"cmp r{register}, #{ARRAY_LENGTH - 1}; bhi INDEX")
        self.emit("lsls {a}, {a}, #1", register)

    def branch_unless(self, test: Node, label: str) -> None:
        """Emit code that jumps to the label if the test is false."""
        if isinstance(test, Binary) and test.operator in RELATIONS:
            other = self._sides_of(test, 0)
            self.emit(f"cmp r0, {other}; b{_WHEN_FALSE[test.operator]} {label}")
        else:
            self.value(test, 0)
            self.emit(f"lsls r0, r0, #16; beq {label}")

    def _in_place(self, node: Node, register: int) -> HighBits:
        if (number := constant_of(node)) is not None:
            return self._constant(number, register)
        match node:
            case Variable(letter):
                self.emit(f"ldrh r{register}, [r7, #{2 * letter}]")
                return HighBits.UNSIGNED
            case String(offset):
                self._string(self.text[offset : string_end(self.text, offset) + 1], register)
                return HighBits.POSITIVE
            case Element(subscript):
                self.array_offset(subscript, register)
                self.emit("ldrsh {a}, [r5, {a}]", register)
                return HighBits.SIGNED
            case Binary():
                return self._binary(_simplified(node), register)
            case Unary("NOT", operand):
                self.exact(operand, register)
                self.emit(_IS_ZERO, register)
                return HighBits.POSITIVE
            case Unary(operator, operand):
                self.value(operand, register)
                self.emit("negs {a}, {a}" if operator == "-" else "mvns {a}, {a}", register)
                return HighBits.UNKNOWN
            case Call("ABS", (operand,)):
                self.signed(operand, register)
                self.emit("asrs {b}, {a}, #31; eors {a}, {b}; subs {a}, {a}, {b}", register)
                return HighBits.UNSIGNED
            case Call("PEEK", (address,)):
                self.value(address, 0)
                self.emit("bl peek")
                return HighBits.POSITIVE
            case Call("SCR", (x, y)):
                self.exact(x, 0)
                self.exact(y, 1)
                self.emit("bl cell")
                return HighBits.POSITIVE
        raise ValueError(f"{node} has no translation")

    def _string(self, content: bytes, register: int) -> None:
        """Put a copy among the instructions, just where pc points, and jump over it."""
        label = f"{self.name}_string_{len(self.rows)}"
        self.emit(f"mov {{a}}, pc; b {label}", register)
        for at in range(0, len(content) + 1, 2):
            self.emit(f".short #{int.from_bytes(content[at : at + 2], 'little')}")
        self.emit(f"{label}: subs {{a}}, {{a}}, r4", register)

    def _constant(self, number: int, register: int) -> HighBits:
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
        return HighBits.SIGNED if number < 0 else HighBits.POSITIVE

    def _binary(self, node: Binary, register: int) -> HighBits:
        operator, left, right = node.operator, node.left, node.right
        if _is_immediate(node):
            assert isinstance(right, Number)
            return self._with_immediate(operator, left, right.value, register)
        if operator in RELATIONS:
            other = self._sides_of(node, register)
            if other != "#0":
                self.emit(f"subs {{a}}, {other if '#' in other else '{a}, {b}'}", register)
            self.emit(RELATIONS[operator], register)
            return HighBits.POSITIVE
        if operator in ("AND", "OR"):
            self._truth(left, register)
            self._truth(right, register + 1)
            self.emit(_BITWISE[operator] + " {a}, {b}", register)
            return HighBits.POSITIVE
        if operator in _BITWISE:
            one, another = self.value(left, register), self.value(right, register + 1)
            self.emit(_BITWISE[operator] + " {a}, {b}", register)
            is_masked = operator == "&" and HighBits.POSITIVE in (one, another)
            return HighBits.POSITIVE if is_masked else one & another
        if operator in _PLAIN:
            self.value(left, register)
            self.value(right, register + 1)
            self.emit(_PLAIN[operator], register)
        elif operator in _SHIFTS:
            self.value(left, 0)
            self.signed(right, 1)
            self.emit(f"bl {_SHIFTS[operator]}")
        else:
            self.signed(left, 0)
            self.signed(right, 1)
            self.emit("bl divide" if operator == "/" else "bl divide; movs r0, r1")
        return HighBits.UNKNOWN

    def _with_immediate(self, operator: str, left: Node, number: int, register: int) -> HighBits:
        known = self.value(left, register)
        if not number:
            return known
        if operator == ">>":
            if HighBits.UNSIGNED not in known:
                self.emit("uxth {a}, {a}", register)
            self.emit(f"lsrs {{a}}, {{a}}, #{number}", register)
            return HighBits.POSITIVE
        start = {"+": "adds {a}", "-": "subs {a}", "<<": "lsls {a}, {a}"}[operator]
        self.emit(f"{start}, #{number}", register)
        return HighBits.UNKNOWN

    def _sides_of(self, relation: Binary, register: int) -> str:
        """Work out both sides of a comparison, and return the operand that holds the right one."""
        operator, left, right = relation.operator, relation.left, relation.right
        is_small = _is_below(right, 256)
        if is_small and operator in _SYMMETRIC:
            self.exact(left, register)
        else:
            self.signed(left, register)
        if is_small:
            return f"#{constant_of(right)}"
        self.signed(right, register + 1)
        return f"r{register + 1}"

    def _truth(self, node: Node, register: int) -> None:
        """Emit code that leaves 1 in the register if the value is not zero, and otherwise 0."""
        is_truth = isinstance(node, Binary) and node.operator in (*RELATIONS, "AND", "OR")
        self.value(node if is_truth else Binary("<>", node, Number(0)), register)
