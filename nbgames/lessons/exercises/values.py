"""Lesson 10: values and Q-learning."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import mean
from typing import Any

from nbgames.lessons.exercises import Case, Fault, mismatch
from nbgames.lessons.exercises.allowance import Allowance
from nbgames.lessons.exercises.pond import KnownWorld, Place, Pond, UnknownWorld

Values = dict[Place, float]
Table = dict[Place, dict[str, float]]

SETTLED = 0.0001  # a sweep that changes no value by more than this is the last
STEPS, EXPLORE = 20_000, 0.5
_OVERSHOOT = 2000  # steps, for an answer that plays its last episode to the end
# How far off a value may be. A learner's own noise is up to about 0.1 on slippery ice, with a learning rate of 0.1.
_PLANNED, _LEARNED, _LEARNED_WITH_SLIPS = 0.01, 0.05, 0.13

_TO_PLAN = (
    Pond("S..*", slip=0, discount=0.5),
    Pond("S..*", slip=0.2, discount=0.9),
    Pond("*... .#o. $..S", slip=0, discount=0.9),
    Pond("*... .#o. $..S", slip=0.3, discount=0.6),
    Pond("o.o .S. o.o", slip=0.4, discount=0.9),  # every value falls
    Pond("$..... ..##.. S....* ..oo..", slip=0.2, discount=0.95),
)
_TO_LEARN = (
    Pond("S.*", slip=0, discount=0.5),
    Pond("$S.*", slip=0, discount=0.9),
    Pond("S.* .o.", slip=0, discount=0.9),
    Pond("..* S.$", slip=0.4, discount=0.9),
    Pond("o.* .S.", slip=0.3, discount=0.8),
)


def _worth(world: KnownWorld, values: Mapping[Place, float], discount: float, place: Place, way: str) -> float:
    chances = world.chances(place, way)
    return sum(chance * (reward + discount * values.get(there, 0)) for chance, there, reward in chances)


def value_iteration(world: KnownWorld, discount: float) -> list[Values]:
    """The value of each place at first, and after each sweep."""
    sweeps = [dict.fromkeys(world.places, 0.0)]
    while True:
        old = sweeps[-1]
        new = {place: max(_worth(world, old, discount, place, way) for way in world.actions()) for place in old}
        sweeps.append(new)
        if all(abs(new[place] - old[place]) <= SETTLED for place in old):
            return sweeps


def q_learning(world: UnknownWorld, discount: float, steps: int, explore: float) -> Table:
    """What each way from each place seems to be worth, after so many steps."""
    dice, place = random.Random(0), world.start
    table = {place: dict.fromkeys(world.actions(), 0.0) for place in world.places}
    for _ in range(steps):
        worths = table[place]
        best = [way for way, worth in worths.items() if worth == max(worths.values())]
        way = dice.choice(world.actions() if dice.random() < explore else best)
        there, reward = world.step(place, way)
        onward = max(table[there].values()) if there in table else 0
        worths[way] += 0.05 * (reward + discount * onward - worths[way])
        place = there if there in table else world.start
    return table


def _about(pond: Pond) -> str:
    return f"on the map {pond.text!r}, with slip={pond.slip} and discount={pond.discount}"


def _judge_sweeps(pond: Pond, ours: list[Values], most: int, got: Any) -> Fault | None:
    if not isinstance(got, Sequence) or not got or not all(isinstance(values, Mapping) for values in got):
        return mismatch(got, "a list with a dict for each sweep, from each of world.places to its value")
    true, last = ours[-1], got[-1]
    if missing := [place for values in got for place in true if place not in values]:
        return mismatch(got, f"a value for {missing[0]} in every dict, and for each other of world.places")
    worst = max(true, key=lambda place: abs(last[place] - true[place]))
    if not all(abs(last[place] - true[place]) <= _PLANNED for place in true):
        text = (
            f"returned: {last[worst]:.3g} for the red place, {worst}, in the last of {len(got)} dicts\n"
            f"expected: {true[worst]:.3g}. The picture has your values."
        )
        return Fault(text, pond.picture({place: f"{last[place]:.2g}" for place in true}, worst))
    if any(got[0][place] for place in true) or (len(got) > 2 and got[1] is last):
        return Fault(
            "returned: the right values at last, but not the way to them\n"
            "expected: the zeros first, and a new dict or a copy for each sweep"
        )
    if len(got) > most + 1:
        return Fault(f"returned: {len(got) - 1:,} sweeps\n{_sweeps_expected(ours)}")
    return None


def _sweeps_expected(ours: list[Values]) -> str:
    return f"expected: about {len(ours) - 1}. Stop after a sweep that changes no value by more than {SETTLED}."


def _value_iteration_cases() -> Iterator[Case]:
    for pond in _TO_PLAN:
        ours = value_iteration(KnownWorld(pond), pond.discount)
        most, calls_a_sweep = 2 * len(ours) + 5, 4 * len(ours[0])
        complaint = f"after asking for enough chances to make {most} sweeps\n{_sweeps_expected(ours)}"
        world = KnownWorld(pond, Allowance(most * calls_a_sweep, complaint))
        judge = partial(_judge_sweeps, pond, ours, most)
        yield Case((world, pond.discount), judge, pond.picture({world.start: "S"}), about=_about(pond))


def _judge_shape(world: UnknownWorld, got: Any) -> Fault | None:
    try:
        for place in world.places:
            for way in world.actions():
                float(got[place][way])
    except (LookupError, TypeError):
        return mismatch(got, f"a number in table[place][way] for every place and way, such as [{place}][{way!r}]")
    return None


def _judge_table(pond: Pond, got: Any) -> Fault | None:
    if fault := _judge_shape(UnknownWorld(pond), got):
        return fault
    world = KnownWorld(pond)
    values = value_iteration(world, pond.discount)[-1]
    places = world.places if pond.slip else [world.start]
    true = {
        (place, way): _worth(world, values, pond.discount, place, way) for place in places for way in world.actions()
    }
    errors = {(place, way): abs(got[place][way] - worth) for (place, way), worth in true.items()}
    error, allowed = (mean(errors.values()), _LEARNED_WITH_SLIPS) if pond.slip else (max(errors.values()), _LEARNED)
    if error <= allowed:
        return None
    place, way = max(errors, key=errors.__getitem__)
    text = f"returned: {got[place][way]:.3g} for {way!r} from the red place, {place}\nexpected: {true[place, way]:.3g}"
    if pond.slip:
        text += f". The table is off by {error:.2g} on average; {allowed} is allowed. Is the learning rate small?"
    labels = {each: f"{max(got[each][way] for way in world.actions()):.2g}" for each in world.places}
    return Fault(f"{text}\nThe picture has the best of your values in each place.", pond.picture(labels, place))


def _q_learning_case(pond: Pond, steps: int) -> Case:
    expected = f"expected: {steps:,} calls of world.step in all, however many episodes that makes"
    world = UnknownWorld(pond, Allowance(steps + _OVERSHOOT, f"after {steps + _OVERSHOOT:,} steps\n{expected}"))
    judge = partial(_judge_table, pond) if steps == STEPS else partial(_judge_shape, world)
    about = f"{_about(pond)}, in {steps:,} step{'s' * (steps != 1)}"
    return Case((world, pond.discount, steps, EXPLORE), judge, pond.picture({world.start: "S"}), about=about)


def _judge_exploring(world: UnknownWorld, explore: float, got: Any) -> Fault | None:
    later = world.ways_taken[len(world.ways_taken) // 2 :]
    share = later.count("right") / (len(later) or 1)
    if share >= 1 - explore - 0.1:
        return None
    return Fault(
        f"It takes the best way on {share:.0%} of its later steps.\n"
        f"expected: at least {1 - explore:.0%}, since explore={explore} is the chance of a random way"
    )


def _q_learning_cases() -> Iterator[Case]:
    for pond in _TO_LEARN:
        yield _q_learning_case(pond, STEPS)
    case = _q_learning_case(_TO_LEARN[0], STEPS)
    world, discount, steps, _ = case.arguments
    yield case._replace(arguments=(world, discount, steps, 0.2), judge=partial(_judge_exploring, world, 0.2))
    yield _q_learning_case(_TO_LEARN[-1], 1)  # places that were never reached need their entries too


EXERCISES = {"value_iteration": _value_iteration_cases, "q_learning": _q_learning_cases}
REFERENCES = {"value_iteration": value_iteration, "q_learning": q_learning}
