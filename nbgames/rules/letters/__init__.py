"""The rules of Falling Letters."""
