"""What `ichigo shrink` saves on a folder of listings, and how long it takes."""

import sys
import time
from pathlib import Path
from statistics import median

from ichigo import ListingError, Machine
from ichigo.files.reading import Source
from ichigo.tools.debug.rewind import finished
from ichigo.tools.shrinking import shrinking


def shrunk_listings(folder):
    """Yield each program's name, its listing, the result and the seconds that it took."""
    for path in sorted(Path(folder).glob("*.txt")):
        machine, start = Machine(), time.perf_counter()
        try:
            listing = machine.read(Source(path.name, path.read_bytes()))
        except ListingError:
            continue
        result = finished(shrinking(listing, machine.spare_board()))
        yield path.name, listing, result, time.perf_counter() - start


if __name__ == "__main__":
    rows = list(shrunk_listings(sys.argv[1]))
    savings = [1 - it.listing.size / it.before for _, _, it, _ in rows if it.before >= 500]
    print(f"{len(savings)} programs of 500 bytes and over: median saving {median(savings):.1%}")
    print(f"the slowest of all {len(rows)} took {max(row[3] for row in rows):.1f} s")
