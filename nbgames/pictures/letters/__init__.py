"""How Falling Letters looks."""
