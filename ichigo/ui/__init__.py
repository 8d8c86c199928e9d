"""What a person sees and hears: the window, the terminal view, pacing, pictures and sound."""
