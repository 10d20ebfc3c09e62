"""What a move is worth, measured by playing it out against the hands that the others could hold."""
