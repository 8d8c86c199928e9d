"""The host's clock."""

import time

# `monotonic` ticks only every 15.6 ms on Windows before Python 3.13.
seconds = time.perf_counter
