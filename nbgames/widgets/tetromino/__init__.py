"""The widgets of BlockDrop 3D and Tetris."""
