"""Where this computer keeps our files."""

import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "emscripten":  # a browser keeps none
    import platformdirs


def default_slot_folder() -> Path:
    return platformdirs.user_data_path("ichigo", appauthor=False) / "slots"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("ichigo", appauthor=False)


def grammar_tables_file() -> str:
    if sys.platform != "emscripten":
        with suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            return str(cache_folder() / "grammar-tables")
    return ""
