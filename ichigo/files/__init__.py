"""Formats from outside the board: characters, listings, slot images and Life patterns."""
