"""How well the computer plays. Run `python -m bench.strength --help` from the repository root."""
