"""Lesson 5: looking ahead in Banana Merge."""

from collections.abc import Iterator

from nbgames import agents
from nbgames.lessons.exercises import Case, equals, near
from nbgames.rules import BananaGame, Drop, Event, Merged
from nbgames.rules.banana.board import HEIGHT, SHAPES


def _tried(game: BananaGame, drop: Drop) -> tuple[BananaGame, list[Event]]:
    after = game.copy()
    return after, after.act(drop)


def _positions(count: int) -> Iterator[BananaGame]:
    for seed in range(count):
        game, player = BananaGame(seed), agents.random(seed)
        for _ in range(3 + seed):
            game.act(player(game))
        yield game


def merge_points() -> Iterator[Case]:
    for game in _positions(10):
        by_score = sorted(game.legal_actions(), key=lambda drop: _tried(game, drop)[0].score)
        for drop in (by_score[-1], by_score[0]):
            points = sum(event.value for event in _tried(game, drop)[1] if isinstance(event, Merged))
            yield Case((game, drop), equals(points), game, game.target(drop), f"on this board with the marked {drop}")


def _lowest_drops(game: BananaGame, in_sight: int) -> list[Drop]:
    return list({(drop.piece, drop.column): drop for drop in game.legal_actions() if drop.piece < in_sight}.values())


def best_of_two() -> Iterator[Case]:
    for game in _positions(10):
        firsts = [_tried(game, drop)[0] for drop in _lowest_drops(game, 3)]
        best = max(_tried(first, drop)[0].score for first in firsts for drop in _lowest_drops(first, 2))
        yield Case((game,), equals(best), game)


def _crowded(heights: str) -> str:
    """Columns of these heights, in which no two blocks merge."""
    return "\n".join(
        " ".join(
            f"{'bcdefg'[(row + 2 * x) % 6]}12" if HEIGHT - row <= int(h, 16) else "." for x, h in enumerate(heights)
        )
        for row in range(HEIGHT)
    )


def chance_to_fit() -> Iterator[Case]:
    known, aside, in_the_way = [("single", "a", 16)] * 3, Drop(0, 0, 6), Drop(0, 1, 2)
    for heights, drop in (
        ("0aaaaa9", aside),
        ("08aaaa9", aside),
        ("0a999a9", aside),
        ("0a88aa9", in_the_way),
        ("0777aa9", aside),
    ):
        games = [BananaGame(0, board=_crowded(heights), pieces=[*known, (shape, "a", 12)]) for shape in SHAPES]
        fits = [any(then.piece == 2 for then in _tried(game, drop)[0].legal_actions()) for game in games]
        about = f"on this board with the marked {drop}"
        yield Case((games[0], drop), near(sum(fits) / len(fits), 0.06), games[0], games[0].target(drop), about)


EXERCISES = {cases.__name__: cases for cases in (merge_points, best_of_two, chance_to_fit)}
