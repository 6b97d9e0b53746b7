"""The deals that a download has given away.

A replay's file holds all that is hidden in its game. Who has read it knows that deal after a restart too, and in the
widget that the cell makes when it is run again. So these are kept for as long as Python runs.
"""

from collections.abc import Hashable
from typing import NamedTuple

downloaded: set[Hashable] = set()


class Deal(NamedTuple):
    """`key` decides the hidden part of a game, and `is_chosen` says that a script has picked its seed."""

    key: Hashable = None
    is_chosen: bool = False
