"""What the widget of an own game says of a hint, and of a goal."""

import pytest

from nbgames.rules import Goal
from nbgames.rules.errors import HiddenStateError
from tests.own.students import Counting, variant
from tests.widgets.page import Page


def counts_to_three(self, action):
    self.board[0][0] += 1
    self.score += 1
    if self.score == 3:
        self.end()


def rules_that(end):
    return variant(apply=counts_to_three, end=end)


@pytest.mark.parametrize(("end", "is_guess"), [(Counting.win, False), (Counting.lose, True)])
def test_a_hint_says_if_it_is_a_guess_until_the_move_is_made(end, is_guess):
    with rules_that(end)(1).widget() as widget:
        (page := Page(widget)).press("hint")
        assert ("is a guess" in page.frame["message"]) == is_guess
        page.press("button_1")
        assert (widget.score, page.frame["message"]) == (1, "")


def test_with_hidden_state_the_hint_key_says_that_it_cannot_help():
    with variant(rules_that(Counting.win), hidden_state=("board",))(1).widget() as widget:
        (page := Page(widget)).press("hint")
        assert page.frame["message"].startswith("Hint cannot help")
        assert (widget.error, widget.status, widget.replay().assists) == (None, "playing", {})
        with pytest.raises(HiddenStateError):
            widget.hint()
        page.press("button_1")
        assert (widget.score, page.frame["message"]) == (1, "")


@pytest.mark.parametrize(
    ("goal", "ending"), [(Goal(score=2), "Goal reached!"), (Goal(score=9, moves=2), "Out of moves")]
)
def test_a_goal_has_its_strip_and_its_ending(goal, ending):
    with rules_that(Counting.lose)(1, goal=goal).widget() as widget:
        (page := Page(widget)).press("button_1")
        assert page.frame["goal"]["figures"][0] == f"score 1/{goal.score}"
        page.press("button_1")
        assert page.frame["picture"]["ending"] == ending
