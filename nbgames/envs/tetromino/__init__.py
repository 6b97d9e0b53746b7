"""The environments of BlockDrop 3D and Tetris."""
