"""The drawing of each of the navigator's screens. Each has a template of the same name."""
