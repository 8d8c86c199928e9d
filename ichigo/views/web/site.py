"""Puts a site together: the page, this package as a zip, and what they run on."""

import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from ...host.examples import examples
from ...host.npm import Package
from ...wording import LANGUAGES, translations
from .launch import Launch

Files = dict[str, bytes]

LARGEST_SITE = 18_000_000

PYODIDE = Package(
    "pyodide",
    "314.0.7",  # the next has lost a guard, without which it crashes on iOS
    "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0",
    (
        *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
        *("pyodide-lock.json", "python_stdlib.zip"),
    ),
)
CORTEX = Package(
    "rp2040js",
    "1.4.3",
    "b6c27eb1f67a94339d8363c770dffb9869f538efbf504d9a476d5a7dd8c1bae7",
    ("dist/esm/cortex-m0-core.js", "dist/esm/irq.js", "LICENSE"),
)
# The core takes two addresses from the rest of its chip, to count cycles that we do not use.
_REST_OF_THE_CHIP = b"export const APB_START_ADDRESS = 0, SIO_START_ADDRESS = 0;\n"

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
_DESKTOP_ONLY = ("cli", "window", "static", "licences", "__pycache__", "__pyinstaller")
_LIBRARIES = ("jaconv", "lark", "polib", "segno", "webencodings")


def site_files(
    launch: Launch, language: str | None, pages: Files, python: bytes, pyodide: Files, cortex: Files
) -> Files:
    """Each folder is named by its contents, so no cache can mix two exports. The index is last."""
    # Not every host knows .mjs.
    engine = {name.replace(".mjs", ".js"): content for name, content in pyodide.items()}
    if cortex:
        engine |= {Path(name).name: it for name, it in cortex.items() if name.endswith(".js")}
        engine["rp2040.js"] = _REST_OF_THE_CHIP
    app = {path.name: path.read_bytes() for path in sorted((_HERE / "static").glob("[!.]*"))}
    index, worker, newest = app.pop("index.html"), app.pop("offline.js"), app.pop("newest.js")
    own = {f"pages/{name}": content for name, content in pages.items()}
    app["python.zip"] = _zipped(own | {"launch.json": launch.written().encode()}, python)
    app["site.json"] = json.dumps(
        {
            "engine": (engine_folder := _folder_name("engine", engine)),
            "hasCortex": bool(cortex),
            "bytes": len(
                app["python.zip"] + engine["pyodide.asm.wasm"] + engine["python_stdlib.zip"]
            ),
            "language": language,
            "words": {code: translations(code) for code in LANGUAGES},
        }
    ).encode()
    licences = _licences(cortex)
    app_folder = _folder_name("app", app | {"index": index, "licences": licences})
    files = {f"{engine_folder}/{name}": content for name, content in engine.items()}
    files |= {f"{app_folder}/{name}": content for name, content in app.items()}
    files["licences.txt"] = licences
    files["newest.js"] = newest
    files["offline.js"] = worker.replace(b'["app/"]', json.dumps([*files]).encode())
    files["index.html"] = index.replace(b'"app/', f'"{app_folder}/'.encode())
    return files


def python_sources() -> bytes:
    """Return a zip of this package and the libraries that it needs in a browser."""
    return _zipped(dict(_python_files()))


def _folder_name(kind: str, files: Files) -> str:
    digest = sha256()
    for name, content in sorted(files.items()):
        digest.update(name.encode() + sha256(content).digest())
    return f"{kind}-{digest.hexdigest()[:12]}"


def _python_files() -> Iterator[tuple[str, bytes]]:
    specs = (find_spec(name) for name in _LIBRARIES)
    origins = [Path(it.origin) for it in specs if it and it.origin]
    for root in (_PACKAGE, *(it.parent if it.stem == "__init__" else it for it in origins)):
        for path in sorted(root.rglob("*")) or [root]:
            name = path.relative_to(root.parent)
            if path.is_file() and set(name.parts).isdisjoint(_DESKTOP_ONLY):
                yield name.as_posix(), path.read_bytes()
    for path in examples().values():
        yield f"ichigo/programs/{path.name}", path.read_bytes()


def _zipped(files: Mapping[str, bytes], start: bytes = b"") -> bytes:
    """Add them to that zip. It has no dates, so the same files give the same bytes."""
    with zipfile.ZipFile(packed := io.BytesIO(start), "a") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _licences(cortex: Files) -> bytes:
    texts = {it.stem: it.read_bytes() for it in sorted((_HERE / "licences").glob("*.txt"))}
    if cortex:
        texts[f"{CORTEX.name} {CORTEX.version}"] = cortex["LICENSE"]
    for library in map(distribution, _LIBRARIES):
        own = [it.read_binary() for it in library.files or () if it.name.startswith("LICEN")]
        texts[f"{library.name} {library.version}"] = (
            b"\n".join(own) or library.metadata["License"].encode()
        )
    return b"\n\n".join(f"==== {title} ====\n\n".encode() + it for title, it in texts.items())
