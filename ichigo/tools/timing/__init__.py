"""Measures how long a program and its main loop take, and holds times from real boards."""
