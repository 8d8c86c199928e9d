"""Measures the emulator's speed on this computer: python tests/benchmark.py [SECTION...]"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.engine import compiling, debugging, loading, processes, rewriting
from benchmarks.machine_code import compiler, usr
from benchmarks.native import speed
from benchmarks.tools import editing, rewrites
from benchmarks.web import web
from benchmarks.window import frames, window

ENGINE = processes, speed, usr, compiler, rewriting, compiling, loading, debugging
PLAIN = {it.__name__: it for it in (*ENGINE, editing, rewrites)}
SECTIONS = PLAIN | {it.__name__: it for it in (window, frames, web)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--life", type=Path, help="the posted Life, which is not shipped")
    options = parser.parse_args()
    if unknown := set(options.names) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        options.folder = Path(scratch)
        for name in options.names or PLAIN:
            SECTIONS[name](options)
