"""A game's way to its views in the browser: the timer, publishing and flow control."""
