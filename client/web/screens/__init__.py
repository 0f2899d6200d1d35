"""What a tab can show. Each screen has a template of the same name."""
