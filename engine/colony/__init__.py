"""Colony: seeds, hexagons and chain reactions."""
