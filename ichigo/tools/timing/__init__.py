"""How long a program takes: its main loop, its laps, and the times that others have published."""
