"""The rules of Felt Mahjong."""
