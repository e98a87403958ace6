"""Trains the two networks on drawn tables. Not imported by the app."""
