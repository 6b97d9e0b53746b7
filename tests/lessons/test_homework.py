"""A teacher's own exercises."""

import io
import itertools
import re
import threading
import time
from collections import deque

import numpy as np
import pytest

from nbgames import Tetris
from nbgames.lessons import Exercise, attempt, homework
from nbgames.rules import Placement, TetrisGame
from tests.own_games import LightsOut

WELL = TetrisGame(1, board="#########.", pieces="I")


def test_the_first_failing_case_is_shown_with_its_board_and_its_other_arguments():
    def lines_after(game, placement):
        game.act(placement)
        return game.lines

    exercise = Exercise([((WELL, Placement(0, 0)), 0), ((WELL, Placement(1, 9)), 1)])
    for _ in range(2):  # each answer gets its own copies
        assert exercise.check(lines_after).message == "lines_after passed all 2 cases."
    verdict = exercise.check(lambda game, placement: 0)
    assert (verdict.status, verdict.game, "<img" in verdict._repr_html_()) == ("failed", WELL, True)
    assert verdict.message.splitlines() == [
        "Your function passed 1 case, but fails on this board with Placement(turns=1, column=9).",
        "returned: 0",
        "expected: 1",
    ]


def test_a_case_is_kept_as_it_was_given():
    game, expected = LightsOut(1), [0]
    exercise = Exercise([(game, expected)])
    game.act((0, 0))
    expected.append(1)
    exercise.check(lambda game: [1]).game.act((0, 0))
    assert exercise.check(lambda game: [game.moves_made])


@pytest.mark.parametrize(
    ("make", "right", "wrong"),
    [
        (lambda: reversed([1, 2, 3]), [3, 2, 1], []),
        (lambda: (each for each in "ab"), ["a", "b"], []),
        (lambda: {"a": [map(abs, [-1])]}, {"a": [[1]]}, {"a": [[]]}),
        (lambda: ((each for each in word) for word in ("ab", "c")), [["a", "b"], ["c"]], [[], []]),
        (lambda: {"a": (each for each in "b")}, {"a": ["b"]}, {"a": []}),
        (lambda: io.StringIO("a\nb"), ["a\n", "b"], []),
    ],
)
def test_an_iterator_gives_the_same_verdict_each_time(make, right, wrong):
    expecting, giving = Exercise([((), make())]), Exercise([(make(), right)])
    for _ in range(2):
        assert expecting.check(lambda: right)
        assert expecting.check(make)
        assert expecting.check(lambda: wrong).message.endswith(f"returned: {wrong}\nexpected: {right}")
        assert giving.check(lambda given: given)


def test_a_list_of_cases_serves_again_or_is_refused():
    cases = [(iter([1, 2, 3]), reversed([1, 2, 3]))]
    for _ in range(2):
        assert Exercise(cases).check(lambda numbers: [next(numbers), *numbers][::-1])
        assert "fails on iter([1, 2, 3])." in Exercise(cases).check(list).message
    cases = [((), (each for each in "ab"))]
    Exercise(cases)
    with pytest.raises(ValueError, match=r"cases\[0\]: its generator has been read before"):
        Exercise(cases)


def test_cases_may_come_from_a_generator_that_plays_one_game():
    def cases():
        game = LightsOut(1)
        for moves in range(3):
            yield game, moves
            game.act((0, 0))

    exercise = Exercise(cases())
    assert [exercise.check(lambda game: game.moves_made).status for _ in range(2)] == ["passed"] * 2


def test_an_endless_generator_is_refused(monkeypatch):
    monkeypatch.setattr(homework, "MAX_YIELDED", 100)
    with pytest.raises(ValueError, match=r"cases\[0\]: .*at most 100 items of a generator"):
        Exercise([((each for each in itertools.count()), 0)])


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (0.3, 0.1 + 0.2, 0.301),
        (3, np.int8(3), "3"),
        (3, 0.1 * 3 * 10, 10**10_000),
        (10**9, 1e9, 1e9 + 1),
        (0.1, np.float32(0.1), float("nan")),
        (float("nan"), float("nan"), 0.0),
        (lambda result: (result == np.array([1, 2])).all(), [1, 2], [1, 3]),
        ([1, [2, 3]], (1, np.array([2, 3])), [1, [2]]),
        (np.eye(2), [[1, 0], [0, 1]], np.ones((2, 2))),
        ({(1, 2), (3, 4)}, [[3, 4], [1, 2]], {(1, 2)}),
        ({"a": [0.3]}, {"a": (0.1 + 0.2,)}, {"a": [0.3], "b": 1}),
        (6.6e-34, 6.6e-34 * (1 + 1e-9), 0),
        (1e-12, np.float32(1e-12), 0.0),
        (0.0, 0.1 + 0.2 - 0.3, 1e-11),
        ([0, 1, 2], range(3), range(10**30)),
        (range(3), deque([0, 1, 2]), deque([2, 1, 0])),
        ([["a"], [1]], [{"a": 1}.keys(), {"a": 1}.values()], ["a", [1]]),
        ({"a": 1}.values(), [1], {"a": 2}.values()),
        ({0.3}, {0.1 + 0.2}, {0.3, 0.1 + 0.2}),
        ([{(1, 0.3), (2, 0.7)}], [{(2, 0.7), (1, 0.1 + 0.2)}], [{(2, 0.7), (1, 0.301)}]),
        ({0.3: "a"}, {0.1 + 0.2: "a"}, {0.1 + 0.2: "b"}),
        (False, False, True),
        ("", "", []),
        (WELL, WELL.copy(), TetrisGame(1)),
        (lambda result: result % 2 == 0, 4, 5),
        (lambda result: result.upper() == "A", "a", 7),
    ],
    ids=lambda value: type(value).__name__,
)
def test_results_are_compared_by_what_they_say(expected, right, wrong):
    exercise = Exercise([((), expected)])
    assert [exercise.check(lambda each=each: each).status for each in (right, wrong)] == ["passed", "failed"]


def test_only_a_blank_body_is_asked_to_be_written():
    def says_none(number):
        return None

    def forgets_to_return(number):
        False  # noqa: B018

    def falls_through(number):  # noqa: RET503
        if number > 5:
            return True

    def blank(number):
        """Whether it is large; return True or False."""

    for answer in (says_none, forgets_to_return, falls_through, lambda number: None):
        assert Exercise([(1, False)]).check(answer).message.endswith("returned: None\nexpected: False")
        assert Exercise([(1, None)]).check(answer)
    assert Exercise([(1, False)]).check(blank).status == "unsolved"


def test_a_judge_says_what_was_expected_by_its_docstring_or_an_assert():
    def judge(keys):
        """a list of keys that ends in a hard drop"""
        if len(keys) > 2:
            raise AssertionError("at most <2> keys")
        return keys[-1] == "hard_drop"

    exercise = Exercise([(WELL, judge)])
    assert exercise.check(lambda game: ["left"]).message.endswith("expected: a list of keys that ends in a hard drop")
    assert "expected: at most &lt;2&gt; keys" in exercise.check(lambda game: ["left"] * 3)._repr_html_()
    assert "The test raised IndexError" in exercise.check(lambda game: []).message


@pytest.mark.parametrize(
    "ruling", [(False, "why"), "expected 2", [False], [True], 1, 0, None, re.match("", ""), np.array([True])], ids=repr
)
def test_a_ruling_that_is_no_boolean_fails_as_the_teachers_mistake(ruling):
    verdict = Exercise([(1, lambda result: np.True_), (1, lambda result: ruling)]).check(abs)
    assert verdict.status == "failed"
    assert "The exercise has a mistake, so tell your teacher. The judge of cases[1] returned " in verdict.message


def test_where_long_results_differ_is_told():
    exercise = Exercise([(500, list(range(500)))])
    assert exercise.check(lambda size: [each % 250 for each in range(size)]).message.endswith("Item 250 is 0, not 250.")
    assert exercise.check(lambda size: list(range(size - 1))).message.endswith("It has 499 items, not 500.")
    assert "returned: 'xxx" in exercise.check(lambda size: "x" * size).message


def test_none_is_a_result_like_any_other_and_a_blank_answer_never_passes():
    def blank(text): ...

    exercise = Exercise({"": None, "ab": "a"})
    assert exercise.check(lambda text: text[:1] or None)
    assert exercise.check(lambda text: text[2:] or None).message.endswith("returned: None\nexpected: 'a'")
    for expected in (None, lambda result: result is None):
        assert Exercise({"": expected}).check(lambda text: text or None)
        assert Exercise({"": expected}).check(blank).status == "unsolved"


def test_an_answer_that_overruns_the_timeout_fails_even_in_a_sleep():
    def sleepy(game):
        while True:
            time.sleep(0.01)

    verdict = Exercise([(WELL, 1)]).check(sleepy, timeout=0.1)
    assert (verdict.status, verdict.game, "after 0.1 s" in verdict.message) == ("failed", WELL, True)


def test_an_answer_that_cannot_be_stopped_is_told_so(monkeypatch):
    monkeypatch.setattr(attempt, "_STOPPING", 0.01)
    (gate := threading.Lock()).acquire()
    verdict = Exercise([((), 1)]).check(gate.acquire, timeout=0.01)
    gate.release()
    assert verdict.message.endswith("It still runs. To end it, restart the kernel.")


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        ([], "no case would pass any answer"),
        ("ab", "a list of .arguments, expected. pairs"),
        ([(1, 2), (1, 2, 3)], r"cases\[1\] must be a pair"),
        ([(threading.Lock(), 2)], r"cases\[0\] cannot be copied"),
        (itertools.repeat((1, 2)), "at most 10,000 cases"),
    ],
)
def test_bad_cases_are_refused_with_the_cause(cases, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Exercise(cases)


def test_a_widget_a_result_and_a_bad_timeout_are_refused_with_the_cause():
    with Tetris(1) as widget, pytest.raises(TypeError, match=r"use its snapshot\(\)"):
        Exercise([(widget, 1)])
    with pytest.raises(TypeError, match="takes the function itself"):
        Exercise([(1, 1)]).check(1)
    for timeout in (0, "5", float("nan")):
        with pytest.raises(ValueError, match="timeout must be a number of seconds above 0"):
            Exercise([(1, 1)]).check(abs, timeout)
