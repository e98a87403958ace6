"""Trains the question reader: `python -m companion.answers.training`. The app never imports this."""
