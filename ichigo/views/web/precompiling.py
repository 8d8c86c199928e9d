"""Has Pyodide compile the site's Python ahead of time, so that no visitor's browser has to.

Bytecode and lark's tables belong to one version of Python, so only Pyodide itself can make them.
`precompile` runs inside it, under Node.js.
"""

import compileall
import importlib
import py_compile
import sys
import zipfile
from pathlib import Path

_UNCHECKED = py_compile.PycInvalidationMode.UNCHECKED_HASH  # no source is sent to check it by


def precompile(app: str, out: str) -> None:
    """Write `python.zip` from the folder `app`, and a `python_stdlib.zip` that starts sooner."""
    importlib.import_module("ichigo.views.web.page")
    importlib.import_module("ichigo.basic.grammar").grammar()  # lark leaves its tables in `app`
    compileall.compile_dir(app, quiet=1, legacy=True, optimize=2, invalidation_mode=_UNCHECKED)
    with zipfile.ZipFile(Path(out, "python.zip"), "w") as archive:
        for path in sorted(Path(app).rglob("*")):
            if path.is_file() and path.suffix != ".py":
                _add(archive, path.relative_to(app).as_posix(), path.read_bytes())
    library = next(it for it in sys.path if it.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with (
        zipfile.ZipFile(library) as old,
        zipfile.ZipFile(Path(out, "python_stdlib.zip"), "w") as archive,
    ):
        for name in old.namelist():
            if f"{library}/{name}" in used:
                _add(archive, f"{name}c", _compiled(name, old.read(name)))
            else:
                _add(archive, name, old.read(name))


def _compiled(name: str, source: bytes) -> bytes:
    (path := Path("/tmp/module.py")).write_bytes(source)
    py_compile.compile(
        str(path), f"{path}c", name, doraise=True, optimize=2, invalidation_mode=_UNCHECKED
    )
    return Path(f"{path}c").read_bytes()


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
