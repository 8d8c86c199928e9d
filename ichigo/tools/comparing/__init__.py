"""Answers "do these two programs do the same?", for `shrink`, `compile` and `timing`.

A `Witness` notes a run's effects in order, and `difference` names the first that is not alike.
`trial.comparing` runs two versions of a program side by side, and demands that all of them are.
"""

from .sights import Effect, Sight, difference, first_difference, unlike_pictures
from .witness import Witness

__all__ = ["Effect", "Sight", "Witness", "difference", "first_difference", "unlike_pictures"]
