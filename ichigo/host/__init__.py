"""The outside world behind the ports: the disk, the clock, signals and the processor."""
