"""The window's colours, and its widgets' look."""

from pathlib import Path
from typing import Any

import pygame_gui

BACKGROUND = "#14151f"
PANEL = "#1f2130"
RAISED = "#2d3045"
HOVERED = "#3f4360"
OFF = "#4b4f6b"
DIM = "#a3a8c3"
TEXT = "#eef0fa"
VIOLET = "#b58cff"  # where the debugger pauses
RED = "#ff4050"  # the LED's alone
ORANGE = "#ffa35c"  # a fault, or a loss
GREEN = "#5fd68a"
DEEP_GREEN = "#1f7d4c"
AMBER = "#ffd479"
BLUE = "#6cb8ff"
DEEP_BLUE = "#27507e"
DEEP_ORANGE = "#6b3a12"
BRIGHT_BLUE = "#2f6fc0"
DEEP_AMBER = "#57471f"

_FONTS = Path(pygame_gui.__file__).with_name("data")
SANS, BOLD, MONO = (
    str(_FONTS / name)
    for name in ("NotoSansJP-Regular.otf", "NotoSansJP-Bold.otf", "FiraCode-Regular.ttf")
)
TEXT_SIZE = 14


def _button(
    normal: str, hovered: str, selected: str = DEEP_BLUE, text: str = TEXT
) -> dict[str, str]:
    fills = {"normal": normal, "hovered": hovered, "active": selected, "selected": selected}
    return {
        **{f"{state}_{part}": it for state, it in fills.items() for part in ("bg", "border")},
        **{f"{state}_text": TEXT for state in fills},
        **{"normal_text": text, "disabled_text": OFF},
        **{"disabled_bg": PANEL, "disabled_border": PANEL},
    }


def widget_theme(scale: float) -> dict[str, Any]:
    """For pygame_gui."""
    font = {"name": "ours", "size": str(round(TEXT_SIZE * scale)), "regular_path": SANS}
    flat = {"border_width": "0", "shadow_width": "0"}
    rounded = {**flat, "shape": "rounded_rectangle", "shape_corner_radius": str(round(5 * scale))}
    framed = {**rounded, "border_width": "1"}
    padding = f"{round(8 * scale)},{round(3 * scale)}"
    return {
        "defaults": {
            "colours": {**_button(RAISED, HOVERED), "dark_bg": BACKGROUND, "text_cursor": TEXT}
        },
        "button": {
            "font": font,
            "misc": {**rounded, "tool_tip_delay": "0.4", "text_horiz_alignment_padding": "0"},
        },
        "@go": {"colours": _button(DEEP_GREEN, "#28a062", DEEP_GREEN)},
        "@main": {"colours": _button(BRIGHT_BLUE, "#3d84de", BRIGHT_BLUE)},
        "@destroys": {"colours": _button(DEEP_ORANGE, "#8c4c17", DEEP_ORANGE, ORANGE)},
        "@tab": {"colours": _button(BACKGROUND, HOVERED, RAISED, DIM)},
        "panel": {
            "colours": {"dark_bg": PANEL, "normal_border": OFF},
            "misc": {**framed, "shape": "rectangle"},  # rounding one this large takes 0.2 s
        },
        "text_box": {
            "font": font,
            "colours": {"normal_border": DIM},
            "misc": {**framed, "padding": padding},
        },
        "text_entry_line": {
            "font": font,
            "colours": {"normal_border": BLUE},
            "misc": {**framed, "padding": padding},
        },
        "selection_list": {"misc": {**flat, "list_item_height": str(round(26 * scale))}},
        "selection_list.@selection_list_item": {
            "font": font,
            "colours": _button(BACKGROUND, HOVERED),
            "misc": {
                **flat,
                "shape": "rectangle",
                "text_horiz_alignment": "left",
                "text_horiz_alignment_padding": str(round(8 * scale)),
            },
        },
        "vertical_scroll_bar": {"misc": {**flat, "enable_arrow_buttons": "0"}},
    }
