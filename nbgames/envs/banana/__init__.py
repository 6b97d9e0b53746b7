"""The environments of Banana Merge."""
