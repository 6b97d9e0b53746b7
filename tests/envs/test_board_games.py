"""`make` with an opponent, and what a policy from there can do."""

import asyncio
import copy
import pickle
import random
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import FrameStackObservation

import nbgames
from nbgames import agents, envs
from nbgames.classics import ConnectFour, Hex, TicTacToe
from nbgames.rules.errors import HiddenStateError
from tests.board_games import Nim, Pairs, Pig, Trio


def first(game):
    return game.legal_actions()[0]


def last(game):
    return game.legal_actions()[-1]


def by_global_chance(game):
    return random.choice(game.legal_actions()) if np.random.random() < 0.9 else first(game)


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


def first_legal(observation, mask):
    return mask.argmax()


def play_out(env, policy=last_legal):
    steps = [env.step(policy(None, env.unwrapped.action_masks()))]
    return steps if steps[0][2] else steps + play_out(env, policy)


@pytest.mark.parametrize("game", [TicTacToe, ConnectFour, Hex, Nim, Trio, Pig, Pairs])
def test_gymnasiums_checker_passes_without_a_warning(game):
    with warnings.catch_warnings(action="error"):
        check_env(envs.make(game, opponent=agents.random(), seat=game.players), skip_render_check=game is not Nim)


@pytest.mark.parametrize(
    ("game", "seat", "sticks", "moves", "rewards"),
    [
        (Nim, None, 7, [3, 1, 3], [0, 1]),
        (Nim, None, 8, [3, 1, 3, 1], [0, -1]),
        (Nim, "blue", 8, [1, 3, 1, 3], [0, 1]),
        (Trio, "green", 9, [1, 3, 1, 1, 3], [0, 1]),
        (Trio, "blue", 6, [1, 1, 3, 1], [-1]),
    ],
)
def test_a_step_ends_at_the_learners_next_turn_and_the_last_pays_its_result(game, seat, sticks, moves, rewards):
    env = envs.make(game, opponent=first, seat=seat, sticks=sticks)
    assert env.reset(seed=0)[1]["seat"] == env.seat == (seat or "red")
    steps = play_out(env)
    assert [step[1] for step in steps] == rewards
    assert steps[-1][4]["is_success"] == (rewards[-1] == 1)
    assert [move for _, move in env.replay().pairs()] == moves
    assert env.replay()[-1] == env.game
    _, reward, over, _, info = env.step(0)
    assert (reward, over, info["illegal"], info["action_mask"].any()) == (0, True, True, False)


def test_extra_turns_stay_with_whoever_has_them():
    def opponent(game):
        asked.append(game.player)
        return "hold" if game.pot > 8 else "roll"

    asked, env = [], envs.make(Pig, opponent=opponent, seat="Ben")
    env.reset(seed=1)
    steps = play_out(env)
    movers = [game.player for game, _ in env.replay().pairs()]
    assert "AnnAnn" in "".join(movers)
    assert "BenBen" in "".join(movers)
    assert (asked, len(steps)) == (["Ann"] * movers.count("Ann"), movers.count("Ben"))


def test_a_game_that_ends_before_the_learners_turn_pays_at_the_first_step():
    env = envs.make(Nim, opponent=last, seat="blue", sticks=3)
    assert env.reset(seed=0)[1]["action_mask"].all()
    _, reward, over, _, info = env.step(1)
    assert (reward, over, info["illegal"], info["action_mask"].any()) == (-1, True, False, False)
    assert env.step(1)[1] == 0


def test_the_seed_draws_one_of_several_seats_and_reset_can_choose():
    env = envs.make(Trio, opponent=first, seat=["red", "blue"])
    seats = [env.reset(seed=seed)[1]["seat"] for seed in range(10)]
    assert set(seats) == {"red", "blue"}
    assert env.reset(seed=0, options={"seat": "green", "sticks": 5})[0]["seat"].tolist() == [0, 1, 0]
    assert env.game.sticks == 4
    assert [env.reset(seed=seed)[1]["seat"] for seed in range(10)] == seats
    for seat in "pink", 0, [], ["red", None]:
        with pytest.raises(ValueError, match="seat must be 'red' or 'green' or 'blue'"):
            env.reset(options={"seat": seat})


@pytest.mark.parametrize("game", [TicTacToe, ConnectFour, Hex])
def test_planes_tell_whose_each_piece_is_and_end_with_the_seat(game):
    env, start = envs.make(game, opponent=first, seat=game.players[1], observations="planes"), game(0)
    one, other = start.after(first(start)), start.copy()
    other.player = game.players[1]
    other.act(first(start))
    assert np.array_equal(env.reset(seed=0)[0], env.observe(one))
    assert not np.array_equal(env.observe(one)[:-2], env.observe(other)[:-2])
    assert env.observe(one)[-2:].mean(axis=(1, 2)).tolist() == [0, 1]
    assert env.observe(other)[-2:].mean(axis=(1, 2)).tolist() == [1, 0]
    assert all(step[0][-1].all() for step in play_out(env))


@pytest.mark.parametrize(("on_illegal", "reward", "over"), [("ignore", 0, False), ("terminate", -1, True)])
def test_an_illegal_action_gives_the_opponent_no_turn_and_is_no_way_out_of_losing(on_illegal, reward, over):
    env = envs.make(TicTacToe, opponent=first, seat="O", on_illegal=on_illegal)
    env.reset(seed=0)
    step = env.step(0)
    assert (step[1], step[2], step[4]["illegal"], env.game.moves_made) == (reward, over, True, 1)


@pytest.mark.parametrize("opponent", [agents.random(), by_global_chance])
def test_the_seed_decides_the_opponents_moves_also_in_a_copy(opponent):
    env, state = envs.make(TicTacToe, opponent=opponent, seat="O"), random.getstate()
    games = [(env.reset(seed=seed), *play_out(env)) for seed in (0, 1, 0)]
    assert data_equivalence(games[0], games[2], exact=True)
    assert not data_equivalence(games[0], games[1])
    assert random.getstate() == state
    env.reset(seed=0)
    for twin in copy.deepcopy(env), pickle.loads(pickle.dumps(env)):
        assert data_equivalence(tuple(play_out(twin)), games[0][1:], exact=True)


def test_the_opponent_plays_as_in_evaluate_and_each_of_its_seats_draws_for_itself():
    def noting(game):
        drawn.append(random.random())
        return by_global_chance(game)

    drawn, env = [], envs.make(Trio, opponent=noting)
    env.reset(seed=0)
    play_out(env)
    assert len(set(drawn)) == len(drawn) > 1
    assert agents.evaluate(last, Trio, [0], opponent=noting).replays[0].final == env.game


def test_the_opponent_gets_a_copy_without_what_is_hidden():
    def spy(game):
        seen.append((game.seed, game.cards))
        move, game.cards = first(game), []
        return move

    class Unsampled(Pairs):
        sample_hidden = nbgames.BoardGame.sample_hidden

    seen, env = [], envs.make(Pairs, opponent=spy, seat="blue")
    env.reset(seed=0)
    assert env.game.cards == Pairs(0).cards != seen[0][1]
    assert seen[0][0] != 0
    with pytest.raises(RuntimeError, match="'spy'") as caught:
        envs.make(Unsampled, opponent=spy, seat="blue").reset(seed=0)
    assert isinstance(caught.value.__cause__, HiddenStateError)


def test_an_opponent_may_be_async_give_a_decision_and_be_replaced():
    async def later(game):
        await asyncio.sleep(0)
        return agents.Decision(2, note="two")

    env = envs.make(Nim, opponent=first, seat="blue")
    env.reset(seed=0)
    env.opponent = later
    env.step(0)
    assert env.game.sticks == 7
    env.reset(seed=0)
    assert env.game.sticks == 8


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: 7, "7 is not a legal move of Nim"),
        (lambda: None, "not None"),
        (exit, "exit"),
    ],
)
def test_a_failing_opponent_is_named_and_the_learner_never_moves_for_it(answer, fault):
    def rival(game):
        return answer()

    env = envs.make(Nim, opponent=rival)
    env.reset(seed=5)
    with pytest.raises(RuntimeError, match=f"opponent 'rival', playing blue, failed at move 2 with seed 5: .*{fault}"):
        env.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded, match="blue has not made its move"):
        env.step(0)


def test_an_opponent_that_keeps_the_turn_for_ever_is_stopped(monkeypatch):
    class Greedy(Nim):
        def apply(self, taken):
            self.next_player = self.player

    monkeypatch.setattr("nbgames.envs.board.env.MAX_REPLIES", 20)
    with pytest.raises(RuntimeError, match=r"20 moves in a row .* must give blue a turn"):
        envs.make(Greedy, opponent=first, seat="blue").reset(seed=0)


class Alone(nbgames.GridGame):
    rows = columns = 1

    def setup(self):
        pass

    def actions(self):
        return [1]

    def apply(self, action):
        self.win()

    def cell(self, row, column):
        return None


def test_an_opponent_is_needed_by_a_board_game_and_by_no_other():
    class Shadow(Alone):
        def setup(self, opponent):
            self.score = opponent

    with pytest.raises(TypeError, match=r"envs.make\(Nim, opponent=agents.random\(\)\).* to you$"):
        envs.make(Nim)
    with pytest.raises(TypeError, match="opponent must be one function"):
        envs.make(Nim, opponent={"blue": first})
    for game in "tetris", Alone:
        with pytest.raises(TypeError, match="has one player, so it takes no opponent"):
            envs.make(game, opponent=first)
    assert envs.make(Shadow, opponent=3).reset()[1]["score"] == 3


def test_a_hand_in_is_refused_without_being_run(tmp_path):
    (tmp_path / "ann.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\ndef agent(game):\n    return 1\n")
    [entry] = agents.load(tmp_path).values()
    with pytest.raises(TypeError, match="runs only in worker processes"):
        envs.make(Nim, opponent=entry)
    assert not (tmp_path / "ran").exists()


def test_the_action_space_holds_moves_that_become_legal_later():
    class Row(Nim):
        def actions(self):
            return [(0, 10 - self.sticks)] if self.sticks > 7 else []

        def apply(self, cell):
            self.sticks -= 1

    assert envs.make(Pig, opponent=first).actions == ("hold", "roll")
    assert envs.make(Row, opponent=first).actions == tuple((0, column) for column in range(10))


def test_moves_that_cannot_all_be_found_must_be_listed():
    class Lottery(Nim):
        def setup(self):
            self.sticks, self.ticket = 10, self.random.randrange(1000)

        def actions(self):
            return [self.ticket]

        def apply(self, ticket):
            self.win()

    class Listed(Lottery):
        all_actions = range(1000)

    with pytest.raises(ValueError, match=r"\d+ can be a legal move of Lottery.*`all_actions`"):
        envs.make(Lottery, opponent=first)
    assert envs.make(Listed, opponent=first).action_space.n == 1000
    with pytest.raises(ValueError, match=r"3 can be a legal move of Nim.*`all_actions`"):
        envs.make(Nim, opponent=first, sticks=2).reset(options={"sticks": 5})


def test_other_players_are_refused_and_a_game_without_cells_is_warned_of():
    class Party(Nim):
        cell = nbgames.BoardGame.cell

        def setup(self, guests=2):
            self.players, self.sticks = tuple("abc"[:guests]), 10

        def draw(self, pen):
            pen.text(1, 0.5, self.sticks)

    with pytest.warns(UserWarning, match="Party has no `cell`"):
        env = envs.make(Party, opponent=first)
    with pytest.raises(ValueError, match="the same players in every game"):
        env.reset(options={"guests": 3})


def test_the_widget_follows_the_moves_of_both_sides(capsys):
    env = envs.make(Nim, opponent=first, seat="blue", render_mode="human")
    env.reset(seed=0)
    env.step(2)
    assert env.widget.snapshot() == env.game
    assert [text.count("#") for text in capsys.readouterr().out.strip().split("\n\n")] == [10, 9, 6, 5]
    env.close()


def test_a_vector_environment_plays_the_games_of_single_ones():
    env = envs.make(TicTacToe, opponent=agents.random(), seat=TicTacToe.players, observations="planes")
    many = gymnasium.make_vec(env.spec, 4)
    observations, info = many.reset(seed=0)
    after = many.step(info["action_mask"].argmax(axis=1))[0]
    for seed in range(4):
        observation, single = env.reset(seed=seed)
        assert np.array_equal(observations[seed], observation)
        assert info["seat"][seed] == single["seat"]
        assert np.array_equal(after[seed], env.step(single["action_mask"].argmax())[0])


@pytest.mark.parametrize(("game", "opponent"), [(Trio, first), (Pig, last)])
def test_a_policy_sees_from_any_seat_what_it_saw_in_training(game, opponent):
    def policy(observation, mask):
        seen.append(observation)
        return first_legal(observation, mask)

    for seat in game.players:
        env = FrameStackObservation(envs.make(game, opponent=opponent, seat=seat, observations="planes"), 2)
        expected = [env.reset(seed=3)[0], *(step[0] for step in play_out(env, first_legal)[:-1])]
        seen, agent, position = [], envs.as_agent(env, policy), game(3)
        movers = []
        while position.end_reason is None:
            movers.append(position.player)
            position.act(agent(position))
        assert np.array_equal([view for view, mover in zip(seen, movers, strict=True) if mover == seat], expected)


def test_a_policy_does_not_carry_its_opponent_with_it():
    env = envs.make(Nim, opponent=lambda game: 1)
    env.reset(seed=0)
    assert pickle.loads(pickle.dumps(env.as_agent(last_legal)))(Nim()) == 3


@pytest.mark.slow
def test_a_policy_takes_either_seat_of_a_widget_and_a_tournament():
    def by_seat(observation):
        return 2 * observation["seat"].argmax()

    agent = envs.make(Nim, opponent=first, sticks=8).as_agent(by_seat)
    widget = Nim(sticks=8).widget(players={"red": agent, "blue": agent}, clock="manual")
    for _ in range(4):
        widget.advance(5000)
    assert [move for _, move in widget.replay().pairs()] == [1, 3, 1, 3]
    widget.close()
    rows = agents.tournament({"policy": agent, "first": first}, Nim, sticks=8).rows
    assert {(row.name, row.wins, row.forfeits) for row in rows} == {("first", 1, 0), ("policy", 1, 0)}
