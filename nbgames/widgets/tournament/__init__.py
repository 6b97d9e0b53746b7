"""Showing a tournament: its tables, and the games of a pairing."""
