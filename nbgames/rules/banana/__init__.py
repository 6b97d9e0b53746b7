"""The rules of Banana Merge."""
