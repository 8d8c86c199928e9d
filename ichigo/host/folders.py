"""Where this computer keeps our files."""

from contextlib import suppress
from pathlib import Path

import platformdirs


def default_slot_folder() -> Path:
    return platformdirs.user_data_path("ichigo", appauthor=False) / "slots"


def grammar_tables_file() -> str:
    folder = platformdirs.user_cache_path("ichigo", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        return str(folder / "grammar-tables")
    return ""
