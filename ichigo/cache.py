"""Says where to keep what is slow to make or to fetch, and can be made again."""

import sys
from contextlib import suppress
from pathlib import Path

if sys.platform != "emscripten":  # a browser keeps no files
    import platformdirs


def cache_folder() -> Path:
    return platformdirs.user_cache_path("ichigo", appauthor=False)


def grammar_tables_file() -> str | None:
    """Return the file for lark's tables, or None if they must be built at each start."""
    if sys.platform == "emscripten":
        return str(Path(__file__).with_name("grammar-tables"))  # a precompiled site brings it
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        return str(cache_folder() / "grammar-tables")
    return None
