"""The built-in Banana Merge player."""

import random
from statistics import mean

import pytest

from nbgames import Replay, agents, envs
from nbgames.agents.banana.batch import Codes, Positions, all_moves
from nbgames.agents.banana.player import play
from nbgames.agents.banana.value import POINT, promise
from nbgames.rules import BananaGame, Drop, Goal, IllegalActionError
from nbgames.rules.banana.board import MAX_VALUE, SHAPES, Block


def played(game, agent=play):
    while game.status == "playing":
        game.act(agent(game))
    return game


def greedy(game):
    def points(drop):
        after = game.copy()
        after.act(drop)
        return after.score

    return max(game.legal_actions(), key=points)


def random_game(seed, values, settled=True, **options):
    """Two colours and few values, so that much merges. The board may be anything from empty to nearly full."""
    chance = random.Random(seed)
    tallest = chance.randint(1, 10)
    columns = []
    for _ in range(7):
        blocks = [f"{chance.choice('ab')}{chance.choice(values)}" for _ in range(chance.randint(0, tallest))]
        column = ["."] * (10 - len(blocks)) + blocks
        columns.append(column if settled else chance.sample(column, 10))
    pieces = [(chance.choice(list(SHAPES)), chance.choice("ab"), chance.choice(values)) for _ in range(3)]
    return BananaGame(seed, board=list(zip(*columns, strict=True)), pieces=pieces, **options)


def as_batch(games, known):
    blocks = [block for game in games for block in game.blocks.values()]
    codes = Codes(blocks + [Block(color, value) for game in games for _, color, value in game.queue])
    boards, queues = codes.boards([game.cells for game in games]), codes.pieces([game.queue[:known] for game in games])
    return codes, Positions(boards, queues, games[0].moves, codes.values)


each_kind_of_value = pytest.mark.parametrize(
    "values", [(12, 16, 24, 32, 48), (1, 2, 7), (MAX_VALUE // 4, MAX_VALUE // 2, MAX_VALUE)], ids=str
)


@each_kind_of_value
def test_the_batch_reaches_exactly_the_positions_that_the_rules_do(values):
    games = [random_game(seed, values) for seed in range(20)]
    codes, positions = as_batch(games, 3)
    expected = set()
    for number, game in enumerate(games):
        for drop in game.legal_actions():
            (after := game.copy()).act(drop)
            board, queue = codes.boards([after.cells]), codes.pieces([after.queue[:2]])
            expected.add((number, after.score, board.tobytes(), queue.tobytes()))
    parents, points, after = all_moves(positions)
    boards, queues = ([row.tobytes() for row in rows] for rows in (after.boards, after.queues))
    assert set(zip(parents, points, boards, queues, strict=True)) == expected


def test_the_guess_is_near_what_a_game_brings_and_ignores_the_names_of_colours():
    games = [
        BananaGame(0, board=f"{own}24 {other}16 . . . . .", pieces=[("pair", own, 12), ("tee", other, 16)], moves=23)
        for own, other in ("ab", "gc")
    ]
    first, second = promise(as_batch(games, 2)[1]) / POINT
    assert 2300 < first == second < 2900


@each_kind_of_value
@pytest.mark.parametrize("settled", [True, False])
def test_it_has_a_legal_drop_on_any_board(values, settled):
    for seed, moves in enumerate([1, 2, 3, 24, 25, 1_000_000]):
        game = random_game(seed, values, settled, moves=moves)
        assert play(game) in game.legal_actions()


def test_it_goes_by_the_points_of_a_subclass():
    class LastColumnPays(BananaGame):
        def act(self, action):
            events = super().act(action)
            self.score += 10**30 * (action.column == 6)
            return events

    assert play(LastColumnPays(0, board="a12 . . . . . .", pieces=[("single", "a", 12)])).column == 6


def test_it_keeps_to_the_legal_actions_of_a_subclass():
    class FirstPieceOnly(BananaGame):
        def legal_actions(self):
            return [drop for drop in super().legal_actions() if drop.piece == 0 and self.moves > 1]

    pieces = [("single", "b", 12), ("single", "a", 12)]
    for goal in None, Goal(score=30):
        game = FirstPieceOnly(0, board="a12 . . . . . .", pieces=pieces, moves=2, goal=goal)
        assert play(game).piece == 0
        assert set(agents.values(game)) == set(game.legal_actions())
    assert agents.review(Replay(game, [Drop(1, 0, 6)])).rows[0].best.piece == 0
    with pytest.raises(IllegalActionError, match=r"FirstPieceOnly\.legal_actions\(\) has no drop"):
        play(FirstPieceOnly(0, moves=1))

    env = envs.make(FirstPieceOnly)
    _, info = env.reset(seed=0)
    assert info["action_mask"].sum() == len(env.game.legal_actions())
    assert env.step(env.action_number(Drop(1, 2, 2)))[4]["illegal"]


@pytest.mark.slow
def test_it_clearly_beats_taking_the_most_points_each_move():
    ours, theirs = (mean(played(BananaGame(seed), agent).score for seed in range(4)) for agent in (play, greedy))
    assert ours > theirs + 400


def test_it_plays_the_pieces_in_the_order_that_builds_a_chain():
    pieces = [("single", "a", 24), ("single", "b", 12), ("single", "a", 12)]
    game = played(BananaGame(0, board="a48 a12 . . . . .", pieces=pieces, moves=2))
    assert list(game.blocks.values()) == [("a", 96)]


def test_its_move_does_not_depend_on_the_hidden_pieces_and_it_leaves_the_game_alone():
    game = BananaGame(11, working_boosters=True)
    for hidden in range(6):
        before = game.to_json()
        drop = play(game)
        assert game.to_json() == before
        assert play(game.sample_hidden(hidden)) == drop
        game.act(drop)


def test_it_finds_the_only_piece_that_fits():
    board = "\n".join(["b12 c12 b12 c12 b12 c12 .", "c12 b12 c12 b12 c12 b12 d12"] * 5)
    drop = play(BananaGame(0, board=board, pieces=[("bar", "a", 12), ("single", "a", 12), ("post", "a", 12)]))
    assert isinstance(drop, Drop)
    assert (drop.piece, drop.column) == (1, 6)


def test_a_seed_has_the_same_game_on_any_machine():
    assert played(BananaGame(0)).score == 3026


def test_it_says_so_when_the_game_is_over():
    with pytest.raises(IllegalActionError, match="over"):
        play(played(BananaGame(0, moves=1)))
