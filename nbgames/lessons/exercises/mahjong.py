"""Lesson 4: solving Felt Mahjong."""

from collections.abc import Iterator

from nbgames import agents
from nbgames.lessons.exercises import Case, equals, same_members
from nbgames.rules import MahjongGame, Pick

_BOARDS = (
    "b1 b1 b1",
    "b1/d2 d2/b1 b1/d2",
    "b1/b1/b1 d2/d2 d2",
    "east/d2/b1 b1/east/d2 d2/b1/east",
    "b1/b1/d2/d2/east/east east/d2/b1",
    "east/d2/b1/east/d2/b1/east/d2/b1",
)


def _on_table(game: MahjongGame) -> str:
    return f"on the board {game.board.replace(chr(10), ' ')!r}"


def _tables() -> Iterator[MahjongGame]:
    """A small table as its tray fills, and then full deals on their way to a win."""
    game = MahjongGame(0, board="b1 b1 b1 d2 d2 d2 east/east east", tray_size=4, time_limit=None)
    yield game.copy()
    for tile in (0, 8, 3):
        game.act(Pick(tile))
        yield game.copy()
    for seed in range(4):
        game = MahjongGame(seed, tray_size=4 + seed % 2, time_limit=None)
        for pick in (agents.solve(game) or [])[:24]:
            yield game.copy()
            game.act(pick)


def sure_kinds() -> Iterator[Case]:
    for game in _tables():
        room, tiles = game.tray_size - len(game.tray), game.tiles
        by_kind = {tile.kind: [each for each in tiles if each.kind == tile.kind] for tile in tiles}
        sure = {kind for kind, same in by_kind.items() if len(same) <= room and all(tile.free for tile in same)}
        marks = [tile.id for tile in tiles if tile.kind in sure]
        about = "on this table" + (", where the right tiles are marked" if marks else "")
        yield Case((game,), same_members(sure), game, marks, about)


def smallest_tray() -> Iterator[Case]:
    for board in _BOARDS:
        games = (MahjongGame(0, board=board, tray_size=size, time_limit=None) for size in range(3, 8))
        game = next(game for game in games if agents.solve(game))
        yield Case((board,), equals(game.tray_size), game, about=_on_table(game))


def _wins(game: MahjongGame, known: dict[object, int]) -> int:
    if game.stacks not in known:
        total = int(game.status == "won")
        for pick in game.legal_actions():
            after = game.copy()
            after.act(pick)
            total += _wins(after, known)
        known[game.stacks] = total
    return known[game.stacks]


def count_wins() -> Iterator[Case]:
    for board in (*_BOARDS[:4], "b1/d2 d2/east east/b1 b1 d2 east"):
        for size in (3, 4, 5):
            game = MahjongGame(0, board=board, tray_size=size, time_limit=None)
            yield Case((game,), equals(_wins(game, {})), game, about=f"{_on_table(game)} with a tray of {size}")


EXERCISES = {cases.__name__: cases for cases in (sure_kinds, smallest_tray, count_wins)}
