"""Runs Pyodide under Node.js, to precompile a site. The latest result is kept in the cache."""

import shutil
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from ..cache import cache_folder
from .writing import write_file

_RESULTS = ("python.zip", "python_stdlib.zip")
_LONGEST_SECONDS = 300
_SCRIPT = b"""
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide({ env: { PYTHONPATH: "/ichigo", PYTHONDONTWRITEBYTECODE: "1" } });
python.unpackArchive(new Uint8Array(readFileSync("sources.zip")), "zip", { extractDir: "/ichigo" });
python.pyimport("importlib").invalidate_caches();
python.pyimport("ichigo.views.web.precompiling").precompile("/ichigo", "/tmp");
for (const name of process.argv.slice(2)) writeFileSync(name, python.FS.readFile(`/tmp/${name}`));
"""


def precompiled(pyodide: Mapping[str, bytes], sources: bytes) -> dict[str, bytes]:
    """Return the two zips by name. Raise OSError if Node.js is missing or fails."""
    digest = sha256(sources + pyodide["pyodide.mjs"]).hexdigest()[:16]
    kept = {name: cache_folder() / f"precompiled-{digest}-{name}" for name in _RESULTS}
    with suppress(OSError):
        return {name: path.read_bytes() for name, path in kept.items()}
    results = _run({**pyodide, "sources.zip": sources, "precompile.mjs": _SCRIPT})
    with suppress(OSError):  # it can be made again
        for old in set(cache_folder().glob("precompiled-*")) - set(kept.values()):
            old.unlink()
        for name, path in kept.items():
            write_file(path, results[name])
    return results


def _run(files: Mapping[str, bytes]) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        command = [shutil.which("node") or "node", "precompile.mjs", *_RESULTS]
        try:
            subprocess.run(
                command, cwd=folder, capture_output=True, timeout=_LONGEST_SECONDS, check=True
            )
        except subprocess.SubprocessError as error:
            raise OSError(str(error)) from error
        return {name: Path(folder, name).read_bytes() for name in _RESULTS}
