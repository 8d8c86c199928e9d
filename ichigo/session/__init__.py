"""What every view shares. It reaches the disk and the clock only through the Host."""
