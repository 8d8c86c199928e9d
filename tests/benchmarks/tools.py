"""What an edit, `shrink` and `compile` take on programs written to be slow for them."""

import time

from sitting import Sitting

from ichigo import Machine
from ichigo.files.editing import with_lines
from ichigo.files.reading import Source
from ichigo.host.garbage import collect_only_new_objects
from ichigo.host.stand_in import MemoryHost
from ichigo.tools.compiling import compiling
from ichigo.tools.debug.rewind import finished
from ichigo.tools.shrinking import shrinking

from .hard import HARD_TO_EDIT, HARD_TO_REWRITE
from .measuring import ROUNDS


def taken(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def edit(it, text):
    """Store a first line, which moves all the others, and show the listing in the next frame."""
    it.session.document.revise(with_lines(it.session.document.image, [(1, text)]))
    it.session.tick()
    it.session.listing.show()


def editing(_):
    print(f"An edit in 16 KB, and the frame after it: the longest of {ROUNDS}")
    for name, text in HARD_TO_EDIT.items():
        host = MemoryHost()
        host.seconds = time.process_time
        it = Sitting(host=host, is_debugging=False)
        collect_only_new_objects()  # as a view does when it has started
        it.machine.load_text(text)
        edit(it, b"'")  # the first reads every line
        lines = (b"@NEW%d" % n if n % 2 else b"A=%d" % n for n in range(ROUNDS))
        print(f"  {name:<28} {max(taken(edit, it, line) for line in lines) * 1e3:3.0f} ms")


def rewrites(_):
    print("Seconds to shrink, and to compile or refuse")
    for name, text in (HARD_TO_EDIT | HARD_TO_REWRITE).items():
        machine = Machine(large=True)
        listing, board = machine.read(Source("", text)), machine.spare_board()
        seconds = [taken(finished, it(listing, board)) for it in (shrinking, compiling)]
        print(f"  {name:<28}", *(f"{it:4.1f}" for it in seconds), flush=True)
