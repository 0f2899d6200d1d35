"""Rules, notation and computer players.

No I/O, no clock and no global randomness: time and an rng are handed in. Imports no other part of
linkcable. Start with `game.py`, the interface that every game fills.
"""
