"""Turns what the camera saw into commands, by the ordered table of named rules in `rules`."""
