"""The built-in dictionary, and a teacher's list as people really save it."""

import codecs
import csv
import io
import subprocess
import sys
from itertools import repeat
from pathlib import Path

import numpy as np
import pytest

from nbgames.rules import LettersGame

WORDS = {"CAT", "CAFÉ", "NAÏVE", "HORSE"}
ASSETS = Path(__file__).parents[2] / "tools" / "assets"


def read(words):
    return LettersGame(0, words=words).dictionary


def listed(text):
    return {word.upper() for line in text.splitlines() for word in line.partition("#")[0].split()}


def test_everyday_words_count_in_both_spellings():
    everyday = "date led blog grey gray app donut colour color email cafe zoo the was assess spicy kumquat spade trap"
    assert listed(everyday) - read(None) == set()


def test_abbreviations_names_slurs_and_profanity_do_not():
    unfit = "etc mph lbs usa bbc dna london mary europe monday fuck shit cunt retard spastic faggot wanker slut"
    assert listed(unfit) & read(None) == set()
    assert listed((ASSETS / "words-blocked.txt").read_text("utf-8")) & read(None) == set()


def test_the_dictionary_is_plain_capitals_of_3_to_16_letters():
    words = read(None)
    assert len(words) == 79_327
    assert all(word.isascii() and word.isalpha() and word.isupper() and 3 <= len(word) <= 16 for word in words)


def test_it_is_read_on_first_use_only():
    script = "import nbgames.rules as r; count = r.letters.wordlists.english.cache_info; print(count().misses)\n"
    script += "r.LettersGame(); r.LettersGame(); print(count().misses)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["0", "1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"])
@pytest.mark.parametrize(
    "text",
    [
        "cat\ncafé\nnaïve\nhorse",
        "\r\n Cat \r\n\r\nCAFÉ\r\nNaïve\r\nhorse\r\ncat\r\n",
        "cat\rcafé\rnaïve\rhorse\r",
        "cat, café,naïve,\nhorse,,\n",
        "cat;café\r\nnaïve;horse\r\n",
        "cat\tcafé\nnaïve\xa0\thorse\t\n",
        '"cat","café"\r\n"naïve","horse"\r\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "words.txt").write_bytes(text.encode(encoding))
    assert read(tmp_path / "words.txt") == WORDS


def test_a_list_may_be_a_path_an_open_file_text_or_any_iterable(tmp_path):
    text = "cat,cafe\u0301\nnaïve,horse\n"
    path = tmp_path / "week 3, spelling.csv"
    path.write_bytes(codecs.BOM_UTF8 + text.encode())
    words = text.replace(",", " ").split()
    with path.open("rb") as binary, path.open(encoding="utf-8") as opened:
        sources = [str(path), binary, opened, text, csv.reader(io.StringIO(text)), iter(words), np.array(words)]
        assert [read(source) for source in sources] == [WORDS] * len(sources)


def test_entries_that_cannot_be_used_are_reported_in_one_warning():
    with pytest.warns(UserWarning, match=r"'ox', 'ice cream', \"don't\", 'r2d2', 7$") as warnings:
        assert read(["cat", "ox", "ice cream", "don't", "r2d2", 7, "", "ox"]) == {"CAT"}
    assert len(warnings) == 1


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        ([], ValueError, r"no usable word \(it is empty\)"),
        (["a", "12"], ValueError, r"no usable word \(it holds 'a', '12'\)"),
        ("missing.txt", FileNotFoundError, r"no word list at .*missing\.txt"),
        (b"PK\x03\x04...", ValueError, "save it as CSV"),
        (7, TypeError, "words must be a list of words or a file"),
        (repeat("cat"), ValueError, "at most 400,000 entries"),
    ],
)
def test_a_list_that_cannot_be_used_gets_a_clear_error(words, error, message):
    with pytest.raises(error, match=message):
        read(words)
