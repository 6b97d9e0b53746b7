"""The player of any game for several, and its searches."""
