"""Where the board is in a frame, and which way round."""
