"""Players and reviewers that are programs, and their processes."""
