"""Finds the cheapest story for what the camera saw, and tells the match. docs/tracking.md gives the design."""
