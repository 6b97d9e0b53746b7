"""One game being played, with no widget library."""
