"""What turns a session into frames: for ipycanvas, and for pythreejs."""
