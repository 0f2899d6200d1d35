"""The drawing of each of the navigator's screens, and the keys that are only the terminal's."""
