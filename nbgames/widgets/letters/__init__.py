"""The widget of Falling Letters."""
