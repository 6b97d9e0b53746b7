"""The player of games for several, its values and notes, and its reviews."""

import pickle

import pytest

import nbgames
from nbgames import agents, rules
from nbgames.agents import general
from nbgames.agents.adversarial import player
from nbgames.agents.review import review_data
from nbgames.agents.valuing import explained
from nbgames.agents.verdicts import verdict
from nbgames.classics import ConnectFour, Hex, TicTacToe
from nbgames.session.hints import Hints
from tests.board_games import Nim, Pairs, Pig, Trio
from tests.own_games import LightsOut


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    """What is tested here must not depend on their number. benchmarks/adversaries.py measures the full strength."""
    monkeypatch.setattr(player, "WORK", 30_000)
    monkeypatch.setattr(player, "LEAST_WORK", 30_000)


def played(game, *moves):
    for move in moves:
        game.act(move)
    return game


def decide(game):
    return explained(agents.best(type(game)))(game)


class Track(nbgames.BoardGame):
    """`ways` has the moves from each place: where each leads, and who moves next. A player's name is that one's win."""

    rows = columns = 1
    hidden_state = ()

    def setup(self, ways, players="AB"):
        self.players, self.ways, self.place = tuple(players), ways, 0

    def actions(self):
        return list(range(len(self.ways[self.place])))

    def apply(self, move):
        way = self.ways[self.place][move]
        if way == "tie":
            self.tie()
        elif isinstance(way, str):
            self.win(way)
        else:
            self.place, self.next_player = way

    def cell(self, row, column):
        return self.place


class Gamble(nbgames.BoardGame):
    """Settle for a tie, or bet the game on a die."""

    players = "A", "B"
    rows = columns = 1

    def setup(self, faces=4, listable=True):
        self.faces, self.listable = faces, listable

    def actions(self):
        return ["settle", "bet"]

    def apply(self, move):
        if move == "settle":
            self.tie()
        elif (self.random.randrange(6) if self.listable else 6 * self.random.random()) < self.faces:
            self.win()
        else:
            self.lose()

    def cell(self, row, column):
        return None


@pytest.mark.parametrize("first", [(0, 0), (0, 1), (1, 1)])
def test_it_loses_no_line_of_tic_tac_toe_after_an_opening(first):
    games = [played(TicTacToe(0), first)]
    for game in games:
        assert game.winner != "X"
        moves = [agents.best(TicTacToe)(game)] if game.player == "O" and not game.end_reason else game.legal_actions()
        games += map(game.after, moves)


def test_tic_tac_toe_is_solved_from_the_start_and_the_corner_sets_the_most_traps():
    decision = decide(TicTacToe(0))
    assert (decision.action, decision.note) == ((0, 0), "Neither side can force a win.")
    assert list(decision.values.values()) == [0] * 9


def test_values_are_for_the_mover_and_prefer_a_quicker_win_and_a_slower_loss():
    assert agents.values(Nim(0, sticks=10)) == {2: 0.996, 1: -0.995, 3: -0.997}
    assert agents.values(played(Nim(0, sticks=11), 1)) == agents.values(Nim(0, sticks=10))
    assert decide(Nim(0, sticks=10)).note == "Wins in 3."
    assert decide(Nim(0, sticks=3)).note == "Wins at once."
    slow, quick = (1, "B"), (3, "B")
    assert decide(Track(0, ways=[[slow, quick], [(2, "A")], ["A"], ["A"]])).action == 1
    lost = decide(Track(0, ways=[[quick, slow], [(2, "A")], [(3, "B")], ["B"]]))
    assert (lost.action, lost.note) == (1, "Blocks a win. Cannot stop B from winning in 2.")


def test_a_long_game_with_few_positions_is_solved():
    assert decide(Nim(0, sticks=203)).note == "Wins in 51."


def test_an_extra_turn_is_the_movers_own():
    decision = decide(Track(0, ways=[[(1, "B"), (1, "A"), "tie"], ["A", "B"]]))
    assert (decision.values, decision.note) == ({1: 0.999, 2: 0, 0: -0.999}, "Wins in 2.")


def test_going_round_in_circles_is_a_tie_and_a_win_is_not_put_off():
    assert agents.values(Track(0, ways=[["B", (1, "B")], [(0, "A"), "A"]])) == {1: 0, 0: -1}
    assert decide(Track(0, ways=[[(0, "A"), (1, "B")], [(2, "A")], [(2, "A"), "A"]])).action == 1


def test_a_game_that_never_ends_gets_a_move_for_bounded_work():
    class Endless(Nim):
        def apply(self, taken):
            self.sticks += taken

    decision = decide(Endless(0))
    assert (decision.note, set(decision.values.values())) == ("No win is in sight.", {0})


def test_rules_that_count_the_moves_are_not_taken_to_go_in_circles():
    class Patient(Track):
        def apply(self, move):
            self.win() if self.moves_made == 4 else super().apply(move)

    assert decide(Patient(0, ways=[["tie", (0, "A")]])).note == "Wins in 5."


def test_among_several_a_forced_win_comes_before_one_that_needs_a_favour():
    favour, forced = (1, "B"), (2, "B")
    values = agents.values(Track(0, players="ABCDEF", ways=[[favour, forced], ["A", "F"], [(3, "F")], ["A"]]))
    assert values == {1: 0.998, 0: 0}
    assert decide(Trio(0, sticks=6)).note == "Wins 33 % of games if all play their best."


def test_the_others_are_expected_to_play_for_themselves():
    assert agents.values(Track(0, players="ABC", ways=[[(1, "B"), "C"], ["C", "tie"]])) == {0: 0, 1: -1}


def test_in_a_wide_game_it_takes_a_win_and_makes_a_block():
    red, blue = [(row, 7) for row in range(10)], [(row, 2) for row in range(10)]
    moves = [move for pair in zip(red, blue, strict=True) for move in pair]
    game = played(Hex(0, size=11), *moves[:-1])
    game.act((10, 6))  # red has one way left
    assert agents.best(Hex)(game) == (10, 7)
    game.player = "blue"
    decision = decide(game)
    assert decision.action == (10, 7)
    assert decision.note.startswith("Blocks a win. ")
    assert sorted(set(decision.values.values()))[:-1] == [-0.999]


def test_in_connect_four_it_sees_a_double_threat_for_either_side():
    assert decide(played(ConnectFour(0), 3, 3, 2, 2)).note == "Wins in 2."
    values = agents.values(played(ConnectFour(0), 3, 3, 2))
    assert next(iter(values)) in (1, 4)


def test_of_two_threats_it_still_blocks_one():
    decision = decide(played(ConnectFour(0), 3, 3, 2, 2, 4))
    assert (decision.action, decision.note) == (1, "Cannot stop red from winning at once.")


def test_a_position_gets_one_move_which_heads_its_values_and_is_the_hint():
    game, hints = played(ConnectFour(1), 3), Hints()
    move = agents.best(ConnectFour)(played(ConnectFour(2), 3))
    assert move == next(iter(agents.values(game))) == hints.move(game)
    assert hints.note.endswith(" playouts.")
    assert not hints.is_guess


@pytest.mark.parametrize("listable", [True, False])
def test_it_goes_by_the_odds_and_not_by_the_die_to_come(listable):
    for faces, move in (1, "settle"), (5, "bet"):
        assert {agents.best(Gamble)(Gamble(seed, faces=faces, listable=listable)) for seed in range(3)} == {move}


def test_small_odds_are_exact():
    decision = decide(Gamble(0))
    assert decision.values == {"bet": 0.333, "settle": 0}
    assert decision.note == "Wins 67 % of games if all play their best."


def test_in_pig_it_rolls_on_a_small_pot_and_banks_a_win():
    game = Pig(0)
    game.pot = 2
    assert agents.best(Pig)(game) == "roll"
    game.pot = 20
    assert agents.best(Pig)(game) == "hold"


def test_it_uses_the_cards_that_were_seen_and_no_others():
    first, second = Pairs(1), Pairs(2)
    assert first.cards != second.cards
    assert agents.values(first) == agents.values(second)
    first.cards, first.seen, first.first = list("ABCDABCD"), {0, 2, 4}, 0
    first.owners = {1: "red", 5: "red"}
    first.seen |= {1, 5}
    assert agents.best(Pairs)(first) == (1, 0)


def test_hidden_state_that_cannot_be_dealt_anew_is_refused():
    class Secret(Nim):
        hidden_state = ("sticks",)

    for ask in agents.best(Secret), agents.values, Hints().move:
        with pytest.raises(ValueError, match=r"Write `def sample_hidden"):
            ask(Secret(0))


def test_an_agent_refuses_another_kind_of_game_and_names_the_right_one():
    with pytest.raises(TypeError, match=r"agents.best\('banana'\) cannot play Tetris; use agents.best\('tetris'\)"):
        agents.best("banana")(rules.TetrisGame(0))
    for agent in agents.best(LightsOut), explained(agents.best(LightsOut)), agents.best("mahjong"), general.play:
        with pytest.raises(TypeError, match=r"use agents.best\(Nim\)"):
            agent(Nim(0))
    with pytest.raises(TypeError, match=r"use agents.best\(LightsOut\)"):
        agents.best(Nim)(LightsOut(0))
    with pytest.raises(TypeError, match="takes a rules game, not 'Nim'"):
        agents.best(Nim)("Nim")
    assert pickle.loads(pickle.dumps(agents.best(Trio)))(Nim(0)) == 2


def test_a_review_judges_each_move_for_its_mover():
    review = agents.review(nbgames.Replay(Nim(0, sticks=6), [1, 2, 3]))
    assert [(row.player, row.best, row.loss) for row in review.rows] == [
        ("red", 2, 1.995),
        ("blue", 1, 1.997),
        ("red", 3, 0),
    ]
    assert str(review).splitlines()[1] == "move 2 by blue loses 2: 2, where 1 was better. It misses a win in 2."
    assert repr(review).endswith("2 blunders, the worst at move 2 by blue>")
    said = verdict(review.rows[0], review.replay[0], [2, 1])
    assert (said["words"], said["note"]) == ("Move 1 by red is a blunder", "It misses a win in 2.")
    assert review_data(review, range(1, 3))["movers"] == ["blue", "red"]


def test_a_slower_win_is_a_loss_but_no_blunder_unless_the_values_are_ones_own():
    replay = nbgames.Replay(Track(0, ways=[["A", (1, "A")], ["A"]]), [1, 0])
    review = pickle.loads(pickle.dumps(agents.review(replay)))
    assert (review.rows[0].loss, review.rows[0].note, review.blunders) == (0.001, "There was a win at once.", [])
    assert [row.player for row in agents.review(replay, lambda game: agents.values(game)).blunders] == ["A"]


def test_a_review_does_not_blame_the_noise_of_playouts():
    class Coin(Nim):
        """No move matters."""

        hidden_state = ()

        def apply(self, taken):
            self.sticks += taken
            if self.moves_made == 5:
                self.win(self.players[int(self.random.random() * 1e6 + self.sticks) % 2])

    review = agents.review(nbgames.Replay(Coin(0), [1, 2, 3]))
    assert any(row.action != row.best for row in review.rows)
    assert [row.loss for row in review.rows] == [0] * 3
