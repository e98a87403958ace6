"""Trains the networks on drawn tables. Not imported by the app."""
