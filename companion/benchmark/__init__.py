"""Measures speed, memory and accuracy. Each measurement yields rows of figures."""
