"""Sequence Companion: the game, the table that follows it, and the ways to show it."""
