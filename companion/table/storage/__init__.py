"""Games and players on disk, and what the history tells of them."""
