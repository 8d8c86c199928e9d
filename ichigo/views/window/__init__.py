"""The window: the only code that uses pygame."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
