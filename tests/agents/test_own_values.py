"""Values and reviews of own games in which an ending, a draw or the clock could mislead."""

import pytest

from nbgames import GridGame, Replay, agents, check_game
from nbgames.history import History


class Tiny(GridGame):
    rows = columns = 1
    hidden_state = ()

    def cell(self, row, column):
        return self.count


class Gamble(Tiny):
    """Three steps win for sure. A gamble wins at once, with one face of a die."""

    def setup(self, face=1):
        self.count, self.face = 0, face

    def actions(self):
        return ["gamble", "walk", "dare"] if self.count >= 0 else ["gamble"]

    def apply(self, action):
        if action == "gamble":
            self.win() if self.random.randint(1, 6) == self.face else self.lose()
        else:
            self.count = self.count + 1 if action == "walk" else -1
            if self.count == 3:
                self.win()


@pytest.mark.parametrize("face", range(1, 7))
def test_a_gamble_is_valued_by_its_odds_and_not_by_one_draw(face):
    values = agents.values(Gamble(1, face=face))
    assert values["walk"] == -3
    assert values["gamble"] == pytest.approx(-3 - 20 * 5 / 6, abs=3.5)
    assert values["dare"] == -3 - 15  # it leaves nothing but the gamble
    assert agents.review(Replay(Gamble(1, face=face), ["gamble"])).blunders[0].best == "walk"


class Pig(Tiny):
    """Hold to bank the pot, or roll for more and risk it."""

    def setup(self, pot=0, dice=True):
        self.count, self.dice, self.rolls_left = pot, dice, 3

    def actions(self):
        return ["roll", "hold"] if self.rolls_left else []

    def apply(self, action):
        if action == "hold":
            self.score, self.rolls_left = self.score + self.count, 0
        elif not self.dice:
            self.score, self.count, self.rolls_left = self.score + 1, 0, self.rolls_left - 1
        elif (die := self.random.randint(1, 6)) == 1:
            self.rolls_left = 0
        else:
            self.count += die


@pytest.mark.parametrize("dice", [True, False])
def test_a_move_that_banks_its_points_and_ends_the_game_is_worth_them(dice):
    values = agents.values(Pig(1, pot=60, dice=dice))
    assert values["hold"] == pytest.approx(60, abs=0.02)
    assert values["roll"] < 55
    assert agents.best(Pig)(Pig(1, pot=0, dice=dice)) == "roll"


class Road(Tiny):
    """Each tick moves the car on in the chosen direction, and the road ends at -1 and at 4."""

    tick_ms = 100

    def setup(self):
        self.count, self.way = 0, 1

    def actions(self):
        return ["left", "right"]

    def apply(self, action):
        self.way = 1 if action == "right" else -1

    def tick(self):
        self.count += self.way
        if self.count in (-1, 4):
            self.lose()

    def target(self, action):
        return [(0, 0)] if action == "right" else None


def test_an_overridden_key_loses_nothing_and_a_loss_by_waiting_is_not_called_sound():
    history = History(Road(1))
    history.act("left")
    history.act("right")
    history.advance(100)
    history.act("right")
    history.advance(1000)
    assert [row.loss for row in agents.review(history.replay()).rows] == [0, 0, None]


def test_a_move_may_aim_at_nothing_and_a_bad_target_is_named():
    history = History(Road(1))
    history.act("left")
    history.advance(100)
    with agents.review(history.replay()) as review:
        assert review.blunders[0].best == "right"
        assert review.widget.move == 0
        assert review.to_html().startswith("<!")

    class Bare(Road):
        def target(self, action):
            return 0, 0

    with pytest.raises(ValueError, match=r"Bare.target\('\w+'\) must return a list of places .* not \(0, 0\)"):
        check_game(Bare)
