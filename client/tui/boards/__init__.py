"""How each game looks, and how keys and clicks become its moves."""
