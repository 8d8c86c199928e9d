"""Says where lark may keep the tables that it builds from the grammar."""

from collections.abc import Callable

# Whoever has a disk sets this. Without a file, lark builds its tables at each start.
file_name: Callable[[], str] = str
