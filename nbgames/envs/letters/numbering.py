"""A placement's number in Falling Letters: `240 * turns + 24 * column + order`."""

from functools import cache
from itertools import permutations

from nbgames.rules.letters.pieces import Order
from nbgames.rules.letters.well import WIDTH

TILES = 4
ORDERS = {order: number for number, order in enumerate(permutations(range(TILES)))}
ACTIONS = 4 * WIDTH * len(ORDERS)


def padded(order: Order) -> Order:
    """A smaller piece's order as one of four tiles, with the missing ones left in their places."""
    return (*order, *range(len(order), TILES))


@cache
def order_number(order: Order) -> int:
    return ORDERS[padded(order)]


def first_action(turns: int, column: int) -> int:
    return (turns * WIDTH + column) * len(ORDERS)
