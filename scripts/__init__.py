"""Tools for a checkout. None of them is installed with the app."""
