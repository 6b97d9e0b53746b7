"""How Felt Mahjong looks."""
