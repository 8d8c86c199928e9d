"""The programs that come with the package."""

from pathlib import Path

from ..files.reading import Source

# A wheel has them inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parents[1]
_FOLDERS = (_PACKAGE / "programs", _PACKAGE.parent / "programs")


def examples() -> dict[str, Path]:
    folder = next(filter(Path.is_dir, _FOLDERS))
    return dict(sorted((path.stem, path) for path in folder.glob("*.bas")))


def example_sources() -> dict[str, Source]:
    from ..wording.examples import translated  # a headless run starts without it

    return {name: Source(name, translated(path.read_bytes())) for name, path in examples().items()}
