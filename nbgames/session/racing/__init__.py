"""Several sessions on one clock, with no widget library."""
