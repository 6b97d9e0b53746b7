"""The agents of Felt Mahjong."""
