"""The agents of BlockDrop 3D and Tetris."""
