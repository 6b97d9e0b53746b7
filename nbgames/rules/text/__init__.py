"""What all games share in being played as text. Each game's own words are in its room, as `text.py`."""
