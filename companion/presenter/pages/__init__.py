"""A class for each screen. `game` is at the bottom of every stack, and opens the others."""
