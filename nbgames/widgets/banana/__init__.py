"""The widget of Banana Merge."""
