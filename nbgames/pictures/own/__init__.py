"""How a user's own game looks."""
