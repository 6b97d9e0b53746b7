"""How Banana Merge looks."""
