"""Measurements of strength and speed. Run them with `python -m benchmarks`."""
