"""Minesweeper, alone or as a race."""
