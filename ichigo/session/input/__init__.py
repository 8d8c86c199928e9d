"""From a computer's keyboard to the board's keys."""
