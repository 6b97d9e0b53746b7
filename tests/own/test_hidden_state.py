"""What a player does not see stays away from agents."""

import pickle
import random

import pytest

import nbgames
from nbgames import agents, envs
from nbgames.rules.engine import engine
from nbgames.rules.errors import HiddenStateError, RulesError
from tests.own.students import Counting, variant
from tests.own_games import Game2048, LightsOut, Snake

CELLS = [(row, column) for row in range(4) for column in range(4)]


class Mines(nbgames.GridGame):
    rows = columns = 4

    def setup(self, mines=None):
        self.mines = set(mines or self.random.sample(CELLS, 3))
        self.opened = set()

    def actions(self):
        return [cell for cell in CELLS if cell not in self.opened]

    def apply(self, cell):
        self.opened.add(cell)
        if cell in self.mines:
            self.lose()
        elif len(self.opened) == 13:
            self.win()

    def cell(self, row, column):
        near = sum(abs(row - r) < 2 and abs(column - c) < 2 for r, c in self.mines)
        return near if (row, column) in self.opened else "gray"


class SafeFirstClick(Mines):
    def setup(self):
        self.mines, self.opened = set(), set()

    def apply(self, cell):
        self.mines = self.mines or set(self.random.sample(set(CELLS) - {cell}, 3))
        super().apply(cell)


class Fog(Mines):
    def setup(self):
        self.ground, self.at = [[self.random.choice("..#") for _ in range(4)] for _ in range(4)], (0, 0)

    def actions(self):
        return [(row, column) for row, column in CELLS if abs(row - self.at[0]) + abs(column - self.at[1]) == 1]

    def apply(self, cell):
        self.at = cell

    def cell(self, row, column):
        return self.ground[row][column] if abs(row - self.at[0]) + abs(column - self.at[1]) < 2 else None


class Deck(Counting):
    def setup(self):
        self.deck = list(range(20))
        self.random.shuffle(self.deck)
        self.board = [[self.deck.pop(), 0, 0], [0, 0, 0]]

    def actions(self):
        return ["draw"] if self.deck else []

    def apply(self, action):
        self.board[0][0] = self.deck.pop()


class Lock(Counting):
    """Random play never finds the code, so no picture ever depends on it."""

    def setup(self):
        super().setup()
        self.code = 1000 + self.random.randrange(10**6)

    def apply(self, action):
        super().apply(action)
        if self.board[0][0] == self.code:
            self.win()


class Hangman(Counting):
    def setup(self):
        self.word, self.tried = self.random.choice(["cat", "dog", *("x" * length for length in range(4, 14))]), set()

    def actions(self):
        return sorted(set("acdgot") - self.tried)

    def apply(self, letter):
        self.tried.add(letter)

    def cell(self, row, column):
        return "".join(letter if letter in self.tried else "_" for letter in self.word)


class DeepDeck(Deck):
    """A game ends long before most of its cards are drawn."""

    def apply(self, action):
        super().apply(action)
        self.lose()


class Diary(Counting):
    def setup(self):
        super().setup()
        self.log = []

    def apply(self, action):
        self.log.append(roll := self.random.randint(1, 6))
        self.board[0][0] += roll // 4


class OwnGenerator(Counting):
    def setup(self):
        super().setup()
        self.dice = random.Random(self.seed)

    def apply(self, action):
        self.board[0][0] = self.dice.randrange(100)


class Coins(Counting):
    """The coins may come in any order, and the last roll is kept though nothing reads it."""

    def setup(self):
        self.coins = self.random.sample([(row, column) for row in range(2) for column in range(3)], 5)

    def actions(self):
        return sorted(self.coins)

    def apply(self, cell):
        self.coins.remove(cell)
        self.roll = self.random.randrange(6)

    def cell(self, row, column):
        return (row, column) in self.coins


@pytest.mark.parametrize(
    ("game", "hidden"),
    [
        (Mines(1), ("mines",)),
        (Mines(mines=[(0, 0)]), ("mines",)),
        (SafeFirstClick(1), ("mines",)),
        (Fog(1), ("ground",)),
        (Deck(1), ("deck",)),
        (DeepDeck(1), ("deck",)),
        (Hangman(1), ("word",)),
        (Lock(1), ("code",)),
        (OwnGenerator(1), ("dice",)),
        (variant(Mines, hidden_state=())(1), ()),
        (variant(hidden_state="board")(1), ("board",)),
        *[(rules(1), ()) for rules in (Coins, Diary, Counting, LightsOut, Game2048, Snake)],
    ],
    ids=lambda value: type(value).__name__,
)
def test_hidden_attributes_are_found_unless_the_class_names_them(game, hidden):
    assert engine(game).hidden_names() == hidden


def test_a_misspelt_name_is_refused_since_it_would_hide_nothing():
    with pytest.raises(RulesError, match=r"hidden_state names 'bombs'.*it sets mines, opened"):
        variant(Mines, hidden_state=("bombs",))(1).sample_hidden(0)


def opened(rules=Mines, mines=((0, 0), (3, 3), (3, 2))):
    return rules(1, mines=mines).after((1, 1))


def test_an_agents_copy_shows_what_a_player_sees_and_nothing_else():
    game = opened()
    for copy in (seen := game.sample_hidden(2), seen.copy(), seen.sample_hidden(3), pickle.loads(pickle.dumps(seen))):
        assert (copy.view(), copy.describe(), copy.key()) == (game.view(), game.describe(), game.key())
        assert (copy.cell(1, 1), copy.actions(), copy.opened) == (1, game.actions(), {(1, 1)})
        assert (copy.to_image(), copy.parse_action("[0 1]")) == (game.to_image(), (0, 1))
        assert isinstance(copy, Mines)
        assert "mines" not in vars(copy)
        assert copy.seed != game.seed


@pytest.mark.parametrize(
    "peek",
    [
        lambda game: game.mines,
        lambda game: getattr(game, "mines", None),
        lambda game: game.copy().mines,
        lambda game: game.act((0, 1)),
        lambda game: game.after((0, 1)),
        lambda game: game.to_json(),
        lambda game: agents.best(Mines)(game),
    ],
)
def test_looking_behind_the_picture_says_what_to_write(peek):
    with pytest.raises(HiddenStateError, match=r"does not wholly see self\.mines\. Write `def sample_hidden"):
        peek(opened().sample_hidden(0))


def test_only_an_agent_that_may_peek_can_read_the_mines():
    def cheat(game):
        return next(cell for cell in game.legal_actions() if cell not in game.mines)

    assert agents.evaluate(cheat, Mines, [1], peek=True).win_rate == 1
    with pytest.raises(HiddenStateError):
        agents.evaluate(cheat, Mines, [1])
    assert agents.evaluate(agents.random(1), Mines, [1]).replays[0].final.end_reason == "lost"
    first = envs.make(Mines).unwrapped.as_agent(lambda observation, mask=None: 5)
    assert first(Mines(1).sample_hidden(0)) == (1, 1)


def test_the_key_has_what_is_seen_and_not_what_is_hidden():
    assert opened().key() == opened(mines=[(0, 1), (3, 0), (3, 1)]).key()
    assert opened().key() != opened(mines=[(0, 0), (0, 1), (3, 1)]).key()


def careless(self, seed=None):
    twin = Mines.sample_hidden(self, seed)
    twin.mines = set(twin.random.sample(set(CELLS) - self.opened, 3))
    return twin


def honest(self, seed=None):
    twin = Mines.sample_hidden(self, seed)
    while True:
        twin.mines = set(twin.random.sample(set(CELLS) - self.opened, 3))
        if twin.view() == self.view():
            return twin


def test_an_authors_sample_must_agree_with_what_is_seen():
    game = opened(variant(Mines, sample_hidden=honest))
    samples = [game.sample_hidden(seed) for seed in range(5)]
    assert len({frozenset(sample.mines) for sample in samples}) == 5
    assert samples[0].after((2, 2)).moves_made == 2
    game = opened(variant(Mines, sample_hidden=careless))
    with pytest.raises(RulesError, match=r"changes what a player sees: cell\(1, 1\) shows '\d' in place of '1'"):
        [game.sample_hidden(seed) for seed in range(5)]
    with pytest.raises(RulesError, match="must return a copy of the game, not None"):
        variant(Mines, sample_hidden=lambda self, seed=None: None)(1).sample_hidden(1)


def test_a_sample_that_starts_from_a_copy_does_not_know_the_future():
    game = variant(sample_hidden=lambda self, seed=None: self.copy())(1)
    assert game.sample_hidden(1).random.random() != game.copy().random.random()


def test_the_check_finds_a_sample_that_deals_nothing_anew():
    with pytest.raises(ValueError, match="never deals anything anew"):
        nbgames.check_game(
            variant(
                Deck,
                sample_hidden=lambda self, seed=None: self.copy(),
                cell=lambda *_: 1,
                hidden_state="deck",
                actions=lambda self: ["draw"] * (len(self.deck) > 17),
            )
        )
