"""A game of one's own, on a grid."""
