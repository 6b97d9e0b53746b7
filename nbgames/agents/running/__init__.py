"""Running a user's agent, which may be slow, async or faulty. `autoplay` and `evaluate` share all that they can."""
