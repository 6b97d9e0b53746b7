"""The widget of a race."""
