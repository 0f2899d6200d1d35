"""The SQLite file that keeps running games, finished games and results."""
