"""Replays that are long, or that repeat a word list: what `save` writes, `load` reads."""

import json
import re
import tracemalloc
from pathlib import Path

import pytest

from nbgames import Replay
from nbgames.history import History, document
from nbgames.rules import Drop, FormatError, fields, from_json
from nbgames.rules.letters import sources, wordlists
from nbgames.rules.letters.log import Log
from tests.fuzzing import replaced
from tests.games import each_game, each_of_the_five, new, play_mixed, play_moves

pytestmark = pytest.mark.filterwarnings("ignore:this list is too short")

SAMPLE_FILES = Path(__file__).parents[1] / "samples"
LISTS = ["ñandú", "zzyx"], ["date", "led"]


def with_word_lists():
    """Two lists that take turns, each read anew for its game, and the built-in one."""
    history = History(new("letters", words=LISTS[0]))
    for seed, words in enumerate([LISTS[1], None, LISTS[1], LISTS[0]]):
        play_moves(history, 2)
        history.load(new("letters", seed, words=words, pieces=["ZZYX"]))
    play_moves(history, 1)
    return history.replay()


def own_lists(replay):
    return {id(game.dictionary) for game in replay if not game.dictionary.built_in}


def test_a_word_list_is_written_read_and_held_once(monkeypatch):
    replay, parsed = with_word_lists(), []
    text = replay.to_json()
    assert (text.count("DATE LED"), text.count("ZZYX \\u00d1")) == (1, 1)
    monkeypatch.setattr(wordlists, "_is_word", lambda word: not parsed.append(word))
    loaded = Replay.from_json(text)
    assert (loaded, len(own_lists(loaded)), sorted(parsed)) == (replay, 2, ["DATE", "LED", "ZZYX", "ÑANDÚ"])


@pytest.mark.parametrize("version", [1, 2])
def test_files_with_repeated_word_lists_still_load(version):
    replay = Replay.load(SAMPLE_FILES / f"letters-lists-replay-{version}.json")
    assert (replay, len(own_lists(replay)), replay.final.words[0].word) == (with_word_lists(), 2, "ZZYX")


@each_of_the_five
def test_an_old_replay_is_written_in_the_current_version_and_with_no_end(name):
    text = (SAMPLE_FILES / f"{name}-replay-1.json").read_text()
    written = json.loads(Replay.from_json(text).to_json())
    assert (written["version"], written["start"]["version"], "end" in written) == (6, 4, False)
    assert Replay.from_json(json.dumps(written)) == Replay.from_json(text)


def test_a_repeat_of_no_list_is_named_with_its_place():
    text = replaced(with_word_lists().to_json(), ["start", "dictionary"], {"repeat": 0})
    with pytest.raises(FormatError, match=r"^replay\.start\.dictionary\.repeat: no word list with the number 0"):
        Replay.from_json(text)


@each_game
def test_start_counts_as_in_a_slice(name):
    history = History(new(name))
    play_mixed(history, 20)
    replay = history.replay()
    for start in 2, -3, -1, -1000:
        assert list(Replay.from_json(replay.to_json(start=start))) == replay[start:]
    with pytest.raises(ValueError, match=f"leaves none of the {len(replay)} positions"):
        replay.to_json(start=len(replay))


def test_a_last_part_has_the_word_list_that_an_earlier_part_brought():
    replay = with_word_lists()
    for start in range(len(replay)):
        assert list(Replay.from_json(replay.to_json(start=start))) == replay[start:]


@pytest.mark.parametrize(
    ("module", "limit", "value", "message"),
    [
        (document, "MAX_STEPS", 30, "the limit is 30"),
        (document, "_MS_AN_HOUR", 100, "the limit of 100 hours"),
        (document, "MAX_JSON_CHARACTERS", 2000, "loaded games pass the limit of 2,000 characters"),
        (fields, "MAX_JSON_CHARACTERS", 2000, "characters; the limit is 2,000"),
        (fields, "MAX_JSON_VALUES", 200, "values; the limit is 200"),
    ],
)
def test_a_refusal_gives_a_call_that_saves_the_last_part(module, limit, value, message, monkeypatch, tmp_path):
    history = History(new("tetris"))
    for seed in range(10):
        history.load(new("tetris", seed))
        history.advance(3000)
        history.act("hard_drop")
    replay, path = history.replay(), tmp_path / "it's long.json"
    monkeypatch.setattr(module, limit, value)

    def follow_advice(call):
        with pytest.raises(FormatError, match=message) as refusal:
            call()
        assert not path.exists()
        return eval("replay." + re.search("call (.*)$", str(refusal.value))[1], {"replay": replay})

    text = follow_advice(replay.to_json)
    follow_advice(lambda: replay.save(path))
    part = Replay.load(path)
    assert (list(part), path.read_text()) == (replay[-len(part) :], text)
    with pytest.raises(FormatError, match=message):  # it gave up little
        replay.to_json(start=-len(part) * 3 // 2)


def test_a_position_that_could_not_be_read_is_not_saved():
    game = new("tetris")
    game.score = -1
    with pytest.raises(FormatError, match=r"replay\.start\.score: .*no part of it can be saved"):
        Replay(game, ["left"]).to_json()


def test_a_file_has_as_many_bytes_as_characters(tmp_path):
    replay = Replay(new("letters", "семя \ud800", words=["ñandú", "слово"]))
    replay.save(tmp_path / "game.json")
    assert (tmp_path / "game.json").stat().st_size == len(replay.to_json())
    assert Replay.load(tmp_path / "game.json") == replay


def test_a_word_list_that_grows_in_capitals_is_read_back(monkeypatch):
    monkeypatch.setattr(sources, "MAX_CHARACTERS", 12)
    game = new("letters", words=["fuß", "maß", "süß"])
    assert from_json(game.to_json()) == game


def test_the_highest_scores_are_read_back():
    game = from_json(replaced(new("banana").to_json(), ["score"], 4 * 10**18))  # a million moves of four top merges
    replay = Replay(game, [Drop(0, 0, 0)])
    assert Replay.from_json(replay.to_json()) == replay


def after_words(count):
    return from_json(replaced(new("letters", pieces=["DATE"] * 20).to_json(), ["words"], [["CAT", 5]] * count))


@pytest.mark.slow
def test_the_words_of_a_long_game_are_read_back():
    assert len(after_words(200_001).words) == 200_001


def test_the_copies_of_a_long_game_share_its_words():
    game, copies = after_words(20_000), []
    tracemalloc.start()
    try:
        for _ in range(20):
            game.act("hard_drop")
            copies.append(game.copy())
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert len(game.words) == 20_020
    assert held < 2 * 8 * 20_000  # two copies' worth of pointers


def test_a_log_reads_as_a_list_does():
    log, plain = Log(), []
    for count in 0, 1, 126, 1, 1, 300:
        items = range(len(plain), len(plain) + count)
        log, plain = log.plus(items), [*plain, *items]
        assert (len(log), list(log), log[-12:], log[120:260]) == (len(plain), plain, plain[-12:], plain[120:260])
