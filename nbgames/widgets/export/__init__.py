"""A replay or a review as one HTML file, which needs no kernel. No widget library is imported for it."""
