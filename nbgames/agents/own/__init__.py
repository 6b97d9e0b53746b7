"""The searches of the general player, which plays any game of one's own."""
