"""How BlockDrop 3D and Tetris look."""
