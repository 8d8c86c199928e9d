"""The parts of the window, each a rectangle that draws one thing and takes the mouse."""
