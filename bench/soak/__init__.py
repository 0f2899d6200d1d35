"""Long runs of what the tests do briefly. Run from the checkout: python -m bench.soak NAME."""
