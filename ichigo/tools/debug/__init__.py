"""Stopping a program, looking inside it, and going back in time."""
