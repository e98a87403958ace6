"""Frames, the chips in them, and how they change over time."""
