"""The widget of a user's own game."""
