"""The widget of Felt Mahjong."""
