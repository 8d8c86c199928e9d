"""Instruments for a machine: the debugger, the stopwatch, the checker and Life."""
