"""The ways to see a machine. They draw and take keys, and decide nothing."""
