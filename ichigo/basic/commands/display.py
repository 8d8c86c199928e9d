"""The screen's commands and functions, and PRINT's formats."""

from functools import lru_cache, partial

from ...board import dots
from ...board.memory import ARRAY, PCG
from ...board.screen import FULL_HEIGHT, FULL_WIDTH
from ...wording import tr
from .. import costs
from ..runtime import Runtime
from .registry import THE_SCREEN, Needs, keyword

_MEMORY_MAP = b"#000 CHAR\n#700 PCG\n#800 VAR\n#900 VRAM\n#C00 LIST\n"


@keyword("CLS", Needs.CLOCK, writes=THE_SCREEN)
def clear_screen(runtime: Runtime) -> None:
    runtime.board.console.clear()


@keyword("LOCATE", Needs.CLOCK)
def locate(runtime: Runtime, x: int, y: int | None = None, show_cursor: int = 0) -> None:
    if y is None:
        y, x = divmod(max(x, 0), runtime.board.screen.width)
    runtime.board.console.locate(x, y, show_cursor)


@keyword("SCROLL", Needs.CLOCK, writes=THE_SCREEN)
def scroll(runtime: Runtime, direction: int) -> None:
    runtime.board.console.scroll(direction)


@keyword("SCR", result=(0, 255))
def cell_at(runtime: Runtime, x: int | None = None, y: int = 0) -> int:
    screen = runtime.board.screen
    return screen.at(*screen.position) if x is None else screen.at(x, y)


@keyword("POINT", result=(0, 255))
def point(runtime: Runtime, x: int | None = None, y: int = 0) -> int:
    return cell_at(runtime) if x is None else dots.point(runtime.board.screen, x, y)


@keyword("POS", result=(-32, 767))
def position(runtime: Runtime, which: int = 0) -> int:
    screen = runtime.board.screen
    x, y = screen.position
    return {1: x, 2: y, 3: screen.width, 4: screen.height}.get(which, screen.cursor)


@keyword("DRAW", Needs.CLOCK, writes=THE_SCREEN)
def draw(runtime: Runtime, x: int, y: int, *rest: int) -> None:
    screen, mode = runtime.board.screen, rest[-1] if len(rest) % 2 else dots.SET
    x2, y2 = rest[:2] if len(rest) > 1 else (x, y)
    for dot in dots.line_between(x, y, x2, y2, 2 * screen.width):
        dots.draw_dot(screen, *dot, mode)
    runtime.board.clock.left -= (max(abs(x2 - x), abs(y2 - y)) + 1) * costs.DRAWN_DOT


@keyword("VIDEO", Needs.CLOCK | Needs.ALONE, writes=THE_SCREEN)
def video(runtime: Runtime, mode: int, divider: int = 1) -> None:
    board, screen = runtime.board, runtime.board.screen
    screen.on, halvings = mode > 0, min((mode - 1) // 2, 3)
    if screen.on:
        board.clock.set_speed(1 + halvings)
        board.clock.start_frame()
        screen.inverted = mode % 2 == 0
        if screen.width != FULL_WIDTH >> halvings:
            screen.resize(FULL_WIDTH >> halvings, FULL_HEIGHT >> halvings)
            board.console.clear()
    else:
        board.clock.set_speed(0, divider if 1 <= divider <= 255 else 1)
    board.sound.follow_clock()


@keyword("CLP", Needs.CLOCK, acts_before_end_check=True, writes=(PCG, ARRAY - 1))
def restore_pcg(runtime: Runtime) -> None:
    runtime.board.clock.left -= costs.RESTORE_PCG
    runtime.board.memory.restore_pcg()


@keyword("SWITCH")
def switch_display(runtime: Runtime, *_: int) -> None:
    runtime.board.note(tr("SWITCH picks an LCD, which is not drawn; the picture stays as it is"))


@keyword("HELP", Needs.CLOCK, acts_before_end_check=True, writes=THE_SCREEN)
def show_memory_map(runtime: Runtime) -> None:
    runtime.board.console.write(_MEMORY_MAP)


@keyword("STR$", Needs.CLOCK | Needs.READS, writes=THE_SCREEN)
def print_string(runtime: Runtime, address: int, count: int = -1) -> None:
    text = runtime.board.memory.string(address)
    runtime.board.console.write(text if count < 0 else text[:count])


@keyword("DEC$", Needs.CLOCK, writes=THE_SCREEN)
def print_decimal(runtime: Runtime, number: int, width: int = 0) -> None:
    runtime.board.console.write(decimal(number, width))


@lru_cache(maxsize=64)  # a game prints the same few scores at every lap
def decimal(number: int, width: int) -> bytes:
    return (b"%*d" % (width, number))[-width:] if width > 0 else b"%d" % number


def _print_digits(form: str, runtime: Runtime, number: int, digits: int = 0) -> None:
    if digits >= 0:
        runtime.board.console.write(f"{number & 0xFFFF:{form}}".zfill(digits)[-digits:].encode())


keyword("HEX$", Needs.CLOCK, writes=THE_SCREEN)(partial(_print_digits, "X"))
keyword("BIN$", Needs.CLOCK, writes=THE_SCREEN)(partial(_print_digits, "b"))
