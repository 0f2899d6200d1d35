"""Training the networks that evaluate Checkers and Colony. Numba compiles it."""
