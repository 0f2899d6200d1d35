"""Going through a game that no referee runs: replays, reviews, lessons and problems."""
