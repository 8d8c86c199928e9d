"""The questions that a view asks. Each module makes some, and acts on their answers."""
