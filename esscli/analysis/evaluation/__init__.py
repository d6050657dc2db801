"""How well rankings find essential proteins, and whether they differ by more than chance."""
