"""Each game's drawing. Each has a template of the same name."""
