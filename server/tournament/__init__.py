"""Tournaments: who plays whom in each round, and how they stand."""
