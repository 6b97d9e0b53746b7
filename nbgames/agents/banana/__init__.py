"""The agents of Banana Merge."""
