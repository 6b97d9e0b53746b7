"""The environments of a `BoardGame`: one seat against an opponent, or all seats for PettingZoo."""
