"""The renderer of drawn tables, for tests, training, the benchmark and the demo."""
