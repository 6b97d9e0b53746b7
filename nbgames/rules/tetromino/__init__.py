"""The rules of BlockDrop 3D and Tetris."""
