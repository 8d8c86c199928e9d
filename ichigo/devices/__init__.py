"""What plugs into the board."""
