from ichigo.board.clock import instants
from ichigo.tools.debug.strides import Strides


def test_a_stride_grows_only_when_it_was_used_and_quick_and_shrinks_when_slow():
    host = [0.0]
    strides, now = Strides(lambda: host[0], 600), instants(1000)
    strides.begin(now)
    first = strides.next(now)
    assert strides.next(now + 1) == first
    assert strides.next(now + first) == 2 * first
    host[0] += 0.01
    assert strides.next(now + 3 * first) == first
