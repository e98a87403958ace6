"""Sequence Companion: the game, the table that follows it, and the ways to show it."""

#: The wheel, the APK and the web app all take it from here.
__version__ = "2.0.0"
