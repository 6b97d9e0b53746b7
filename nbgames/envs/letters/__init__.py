"""The environment of Falling Letters."""
