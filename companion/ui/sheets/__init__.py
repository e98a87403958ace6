"""What opens over a screen for a moment: choices, questions and corrections."""
