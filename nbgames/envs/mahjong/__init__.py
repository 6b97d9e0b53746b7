"""The environments of Felt Mahjong."""
