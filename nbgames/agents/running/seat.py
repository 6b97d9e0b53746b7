"""The old home of `agents/seat.py`."""

from nbgames.agents.seat import Seat, is_async

__all__ = ["Seat", "is_async"]
