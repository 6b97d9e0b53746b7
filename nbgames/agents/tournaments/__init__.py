"""A tournament: its games, its table and its result."""
