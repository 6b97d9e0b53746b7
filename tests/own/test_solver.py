"""A class's own `hint_moves`: in Hint, `agents.best`, values and a review."""

import pytest

import nbgames
from nbgames import agents, rules
from nbgames.agents import general
from nbgames.rules.errors import NoHintError
from tests.board_games import Nim


class Walk(nbgames.GridGame):
    """Walk home. A jump loses, and sitting down is for ever."""

    rows = columns = 1
    hidden_state = ()

    def setup(self, far=4):
        self.far, self.sits = far, False

    def actions(self):
        return ["sit"] if self.sits else ["back", "jump", "on", "sit"]

    def apply(self, action):
        self.far += (action == "back") - (action == "on")
        self.sits = action == "sit"
        if action == "jump":
            self.lose()
        elif not self.far:
            self.win()

    def cell(self, row, column):
        return self.far

    def hint_moves(self):
        moves, self.far = None if self.sits else ["on"] * self.far, -1  # it may spoil its copy
        return moves


def with_solver(solver, base=Walk):
    return type("Solved", (base,), {"hint_moves": solver})


def follow(widget):
    moves = []
    while widget.status == "playing":
        moves.append(widget.hint())
        widget.act(moves[-1])
    return moves


def test_hint_follows_the_list_and_asks_again_when_the_player_leaves_it():
    class Scenic(Walk):
        def apply(self, action):
            self.moves = getattr(self, "moves", 0) + 1
            super().apply(action)

        def hint_moves(self):  # asked afresh at each move, it would step back for ever
            return ["back"] + ["on"] * (self.far + 1)

    with Scenic(1, far=2).widget() as widget:
        assert follow(widget) == ["back", "on", "on", "on"]
    with Walk(1).widget() as widget:
        widget.hint()
        widget.act("back")
        assert follow(widget) == ["on"] * 5


def test_a_few_moves_at_a_time_are_enough():
    rules = with_solver(lambda self: (move for move in ["on", "on", "on"] if not self.sits))
    with rules(1, far=7).widget() as widget:
        assert (follow(widget), widget.status) == (["on"] * 7, "won")
    assert agents.values(rules(1, far=7))["back"] == -9


def test_with_no_win_left_hint_says_so_and_points_at_nothing():
    with Walk(1).widget() as widget:
        widget.act("sit")
        with pytest.raises(ValueError, match="no way to win from here"):
            widget.hint()
        assert agents.best(Walk)(widget.snapshot()) == "sit"


def test_hint_gives_up_on_an_endless_solver_and_does_not_guess(monkeypatch):
    def endless(self):
        while True:
            pass

    monkeypatch.setattr(general, "PATIENCE", 0.05)
    with with_solver(endless)(1).widget() as widget, pytest.raises(ValueError, match=r"no way to win in \d+ seconds"):
        widget.hint()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("on", "must return a list of moves"),
        (True, "must return a list of moves"),
        ([0.5], "a move is text"),
        (["on", "fly"], "move 2 cannot be played: 'fly' is not a legal move"),
        (["on", "jump"], "'jump', which loses the game"),
    ],
)
def test_a_wrong_answer_is_named_by_hint_and_by_check_game(answer, message):
    rules = with_solver(lambda self: answer)
    with rules(1).widget() as widget, pytest.raises((TypeError, ValueError), match=f"Solved.hint_moves.*{message}"):
        widget.hint()
    with pytest.raises((TypeError, ValueError), match=f"Solved.hint_moves.*{message}"):
        nbgames.check_game(rules)


def test_the_agent_its_values_and_a_review_go_by_the_solver():
    assert agents.evaluate(agents.best(Walk), Walk, [1], far=300).win_rate == 1
    assert agents.values(Walk(1)) == {"on": -4, "back": -6, "sit": -19, "jump": -24}
    review = agents.review(nbgames.Replay(Walk(1), ["on", "back", "on", "sit"]))
    assert [row.loss for row in review.rows] == [0, 2, 0, 15]


def test_where_the_win_scores_a_moves_value_is_its_points():
    class Toll(Walk):
        def apply(self, action):
            self.score -= 5 if action == "back" else 2
            super().apply(action)

    assert list(agents.values(Toll(1)).items())[:2] == [("on", -8), ("back", -15)]


def test_a_goal_that_the_solver_misses_is_left_to_the_general_player():
    class Scenic(Walk):
        def hint_moves(self):
            return ["back"] + ["on"] * (self.far + 1)

    game = Scenic(1, goal=rules.Goal(moves=4))
    assert agents.best(Scenic)(game) == "on"
    with game.widget() as widget:
        assert follow(widget) == ["on"] * 4


class Cups(nbgames.GridGame):
    rows, columns = 1, 3
    hidden_state = ("ball",)

    def setup(self):
        self.ball = self.random.randrange(3)

    def actions(self):
        return [0, 1, 2]

    def apply(self, cup):
        self.win() if cup == self.ball else self.lose()

    def cell(self, row, column):
        return "tan"

    def hint_moves(self):
        return [self.ball]


def test_hint_may_read_what_is_hidden_and_an_agent_may_not():
    class Sampled(Cups):
        def sample_hidden(self, seed=None):
            twin = super().sample_hidden(seed)
            twin.ball = twin.random.randrange(3)
            return twin

    games = [Sampled(seed) for seed in range(8)]
    assert len({game.ball for game in games}) == 3
    assert len({(agents.best(Sampled)(game), *agents.values(game).items()) for game in games}) == 1
    for seed in range(3):
        with Cups(seed).widget() as widget:
            assert widget.hint() == Cups(seed).ball
    with pytest.raises(ValueError, match="sample_hidden"):
        agents.best(Cups)(Cups(1))


def test_a_solver_does_not_know_how_chance_will_fall():
    class Luck(Cups):
        hidden_state = ()

        def apply(self, cup):
            self.win() if cup == self.random.randrange(3) else self.lose()

        def hint_moves(self):
            return [self.random.randrange(3), "never reached"]

    hints = set()
    for seed in range(8):
        with Luck(seed).widget() as widget:
            hints.add(widget.hint())
    assert len(hints) == 1


def test_a_game_for_several_takes_no_solver():
    with pytest.raises(TypeError, match="hint_moves is for games for one"):
        with_solver(lambda self: [1], Nim)()


def test_check_game_warns_of_a_solver_that_finds_nothing_at_the_start():
    with pytest.warns(UserWarning, match="is a `return` missing"):
        nbgames.check_game(with_solver(lambda self: None), far=1)


def test_a_search_that_grows_too_large_ends_with_a_message_for_hint_and_the_agent():
    rules = with_solver(lambda self: nbgames.find_path(0, lambda at: [("on", at + 1, 1)], lambda at: 1, limit=50))
    with rules(1).widget() as widget, pytest.raises(NoHintError, match="among 50 positions"):
        widget.hint()
    with pytest.raises(ValueError, match="among 50 positions"):
        agents.best(rules)(rules(1))
