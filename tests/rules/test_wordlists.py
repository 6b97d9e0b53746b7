"""The built-in dictionary, and a teacher's list as people really save it."""

import codecs
import csv
import io
import subprocess
import sys
import warnings
from itertools import repeat
from pathlib import Path

import numpy as np
import pytest

from nbgames.rules import LettersGame, from_json, read_words

WORDS = {"CAT", "CAFÉ", "NAÏVE", "HORSE"}
CARDS = 'Word,meaning\nlava,"hot, molten, runny rock"\nreef,coral\n'
pytestmark = pytest.mark.filterwarnings("error", "ignore:this list is too short")

ASSETS = Path(__file__).parents[2] / "tools" / "assets"


def read(words):
    return LettersGame(0, words=words).dictionary


def told(source, **options):
    """The words, and the text of the warning."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        words = read_words(source, **options)
    assert len(caught) <= 1
    return " ".join(words), "".join(str(warning.message) for warning in caught)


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
    assert set(read_words(tmp_path / "words.txt", encoding=encoding)) == WORDS


def test_a_list_may_be_a_path_an_open_file_text_or_any_iterable(tmp_path):
    text = "cat,cafe\u0301\nnaïve,horse\n"
    path = tmp_path / "week 3, spelling.csv"
    path.write_bytes(codecs.BOM_UTF8 + text.encode())
    words = text.replace(",", " ").split()
    with path.open("rb") as binary, path.open(encoding="utf-8") as opened:
        sources = [str(path), binary, opened, text, csv.reader(io.StringIO(text)), iter(words), np.array(words)]
        assert [read(source) for source in sources] == [WORDS] * len(sources)


def test_entries_that_cannot_be_used_are_reported_in_one_warning():
    with pytest.warns(UserWarning, match=r"'ox', 'ice cream', \"don't\", 'r2d2', 7$") as caught:
        assert read(["cat", "ox", "ice cream", "don't", "r2d2", 7, "", "ox"]) == {"CAT"}
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("words", "error", "message"),
    [
        ([], ValueError, r"no usable word \(it is empty\)"),
        (["a", "12"], ValueError, r"no usable word \(it holds 'a', '12'\)"),
        ("missing.txt", FileNotFoundError, r"no word list at .*missing\.txt"),
        ("my lists/week 3", FileNotFoundError, "no word list at .*week 3"),
        ("week 3, spelling.csv", FileNotFoundError, "no word list at .*spelling.csv"),
        (ASSETS, FileNotFoundError, "no word list at .*assets"),
        (bytes(range(32)) * 9, ValueError, "does not look like text"),
        (["שלום", "مدرسة"], ValueError, "runs from right to left$"),
        (["नमस्ते", "பள்ளி", "น้ำตา"], ValueError, "vowel signs or marks that join it$"),
        pytest.param("cat " * 400_001, ValueError, "at most 400,000 entries", id="many words"),
        pytest.param("a" * 3_000_001, ValueError, "3,000,000 characters", id="many characters"),
        (b"PK\x03\x04...", ValueError, "save it as CSV"),
        (7, TypeError, "words must be a list of words or a file"),
        (repeat("cat"), ValueError, "at most 400,000 entries"),
    ],
)
def test_a_list_that_cannot_be_used_gets_a_clear_error(words, error, message):
    with pytest.raises(error, match=message):
        read(words)


# Encodings


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("école garçon fenêtre élève forêt", "cp1252"),
        ("mädchen schön grün straße bär", "cp1252"),
        ("niño mañana árbol canción corazón", "cp1252"),
        ("blåbær grøn æble søster", "cp1252"),
        ("książka żółty szkoła ręce", "cp1250"),
        ("řeka příroda děti žába", "cp1250"),
        ("школа книга молоко собака", "cp1251"),
        ("школа книга молоко собака", "koi8-r"),
        ("σχολείο βιβλίο θάλασσα", "cp1253"),
        ("kapı çocuk öğretmen ışık şeker", "cp1254"),
        ("школа книга", "utf-16-le"),
        ("żółty ręce", "utf-32"),
    ],
)
def test_the_encoding_is_detected(text, encoding):
    assert read_words(text.replace(" ", "\r\n").encode(encoding)) == read_words(text)


def test_one_accent_at_the_end_of_a_long_file_is_seen():
    assert read_words(b"horse\n" * 50_000 + "café".encode()) == ["HORSE", "CAFÉ"]


def test_a_close_guess_is_reported_and_an_encoding_overrules_it():
    data = "kişi".encode("cp1254")
    with pytest.warns(UserWarning, match="if 'kiţi' should be 'kişi'.*encoding=\"cp1254\""):
        read_words(data)
    assert read_words(data, encoding="cp1254") == ["KIŞI"]
    assert read_words("ąžuolas\nupė".encode("cp1257"), encoding="cp1257") == ["ĄŽUOLAS", "UPĖ"]


@pytest.mark.parametrize(
    ("saved", "named", "message"),
    [
        ("utf-8", "klingon", "'klingon' is not a text encoding"),
        ("utf-8", "base64", "'base64' is not a text encoding"),
        ("utf-8", 8, "8 is not a text encoding"),
        ("cp1252", "utf-8", "is not in utf-8 .*0xe9"),
        ("utf-16-le", "cp1252", "is not in cp1252 .*UTF-16"),
    ],
)
def test_a_wrong_encoding_is_named(saved, named, message):
    with pytest.raises(ValueError, match=message):
        read_words("café\ncat".encode(saved), encoding=named)


def test_chardet_is_imported_for_bytes_only():
    script = "import sys, nbgames.rules as r; r.read_words(['cat']); print('chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False"]


# Layouts


@pytest.mark.parametrize(
    "source",
    [
        "Spelling\n1. wren\n2. moth\n3. fern",
        "Week 3 spellings\nName: ____\n\n1) wren\n2.moth\n(c) fern\n4. ____",
        "Year 3\n1 wren\n2 moth\n3 fern",
        "1.\twren ______\n2.\tmoth ______\n3.\tfern ______",
        "A. wren\nB. moth\nC. fern",
        "i. wren\nii. moth\niii. fern",
        "1.wren 2.moth 3.fern",
        "Spellings: 1. wren,  2. moth,  3. fern",
        "1. wren\t3. fern\n2. moth",
        "• wren • moth • fern",
        "# Week 3\n- wren\n* moth\n- [ ] fern\n---",
        "wren moth fern",
        "wren  moth\xa0fern wren\nmoth fern\n",
        "wren - a small, brown bird\nmoth (noun) – an insect\nfern = a plant",
        "1. wren - a bird\n2. moth (noun)\n3. fern",
        "wren 912\nmoth 455\nfern 78",
        "  912 wren\n  455 moth\n   78 fern",
        "wren: 1,912\nmoth: 45.5%\nfern (7)",
        "rank;word;count\n1;wren;9,1E+02\n2;moth;455\n3;fern;78",
        "3\nwren/SM\nmoth/MS\tpo:noun\nfern",
        "# birds, insects\nwren  # a bird\n// more\nmoth\nfern\nWren",
        '"wren, moth, fern"\n',
        '"wren\nmoth\nfern',
        "sep=;\nwren;moth\nfern;",
        ["1. wren\n", "2. moth\n", "3. fern\n"],
        [("wren", 912), ("moth", 455), ("fern", None)],
        {"wren": "a bird", "moth": "an insect", "fern": "a plant"},
    ],
)
def test_each_layout_gives_its_words_in_order(source):
    assert read_words(source) == ["WREN", "MOTH", "FERN"]


def test_a_set_is_read_in_alphabetical_order():
    assert read_words({"wren", "moth", "fern", "newt", "toad"}) == ["FERN", "MOTH", "NEWT", "TOAD", "WREN"]


@pytest.mark.parametrize(
    ("source", "words", "warning"),
    [
        ("ice cream\nwren\nmoth", "WREN MOTH", "nothing else: 'ice cream'"),
        ("ice cream, hot apple pie, wren", "WREN", "'ice cream', 'hot apple pie'"),
        (["ice cream", "hot apple pie", "wren"], "WREN", "'ice cream', 'hot apple pie'"),
        ("1. ice cream\n2. wren", "WREN", "'ice cream'"),
        ("ice cream\nhot dog", "ICE CREAM HOT DOG", "'ice cream' were read as several words"),
        ("Week 3\nName: Tom\nwren\nmoth", "WREN MOTH", "'Week 3', 'Name: Tom'"),
        ("Week 1\nwren moth fern\nWeek 2\nnewt toad frog", "WREN MOTH FERN NEWT TOAD FROG", "'Week 1', 'Week 2'"),
        ("1. wren\nBonus\n2. moth", "WREN MOTH", "a number or a bullet: 'Bonus'"),
        ("newt\nwren 9\nmoth 4", "WREN MOTH", "a number or a bullet: 'newt'"),
        ("wren\n-ing\n", "WREN", "'-ing'"),
        ("wren: a bird\nmoth: an insect", "WREN MOTH", "only what is before the colon"),
        ("Birds: owl, wren\nTrees: oak, elm", "WREN ELM", "'Birds: owl', 'Trees: oak'"),
        ("wren - moth - fern\n", "WREN MOTH FERN", "'-'"),
        (CARDS, "WORD MEANING LAVA REEF CORAL", "column='Word'"),
        (csv.reader(io.StringIO(CARDS)), "WORD MEANING LAVA REEF CORAL", "'hot, molten, runny rock'"),
    ],
)
def test_what_is_left_out_or_in_doubt_is_reported(source, words, warning):
    found, said = told(source)
    assert found == words
    assert warning in said


def test_a_warning_points_at_the_caller():
    with pytest.warns(UserWarning, match="'ox'") as caught:
        read_words(["cat", "ox"])
    assert caught[0].filename == __file__


# Columns


class Frame:
    """What the data frames of pandas and Polars have in common."""

    columns = ("Word", "meaning")

    def __iter__(self):
        return iter(self.columns)

    def to_numpy(self):
        return np.array([["lava", "hot, molten"], [np.nan, "rock"], ["reef", None]], object)


@pytest.mark.parametrize("column", ["Word", " word", 0, np.int64(0)])
@pytest.mark.parametrize(
    "table",
    [
        CARDS,
        CARDS.encode("utf-16"),
        CARDS.splitlines(),
        "Rocks\n\nWord;meaning\nlava;hot, molten, runny\n;none\nreef;coral, mostly",
        'Word\tmeaning\nlava\t"hot;\nmolten"\n# to do\nreef\tcoral, mostly',
        list(csv.reader(io.StringIO(CARDS))),
        list(csv.DictReader(io.StringIO(CARDS))),
        Frame(),
    ],
)
def test_a_column_is_chosen_by_heading_or_number(table, column):
    assert read_words(table, column) == ["LAVA", "REEF"]


def test_a_column_without_a_heading_keeps_its_first_row():
    assert read_words("chat,cat\n,owl\nchien\nloup,wolf", 1) == ["CAT", "OWL", "WOLF"]


@pytest.mark.parametrize("column", ["term", 2])
@pytest.mark.parametrize("table", [CARDS, Frame()])
def test_an_unknown_column_lists_those_that_there_are(table, column):
    with pytest.raises(ValueError, match=r"no column .*; its columns are 0 \('Word'\), 1 \('meaning'\)$"):
        read_words(table, column)


# Alphabets


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("sır sir kedi İnci Irmak", "SIR SİR KEDİ İNCİ IRMAK"),
        ("Sır Sir", "SIR SİR"),
        ("dağ deniz", "DAĞ DENİZ"),
        ("fish India işte", "FISH INDIA IŞTE"),
        ("μαΐστρος προϊόν Ταΰγετος ήλιος", "ΜΑΪΣΤΡΟΣ ΠΡΟΪΌΝ ΤΑΫΓΕΤΟΣ ΉΛΙΟΣ"),
        ("ψυχῆς моло\u0301ко ёжик", "ΨΥΧΗΣ МОЛОКО ЁЖИК"),
        ("straße ﬁsh さくら", "STRASSE FISH さくら"),
    ],
)
def test_capitals_follow_the_language_and_read_back_the_same(text, words):
    assert read_words(text) == words.split() == read_words(words.split())
    game = LettersGame(0, words=text)
    assert from_json(game.to_json()).dictionary == set(words.split())


def test_a_turkish_name_does_not_make_a_list_turkish():
    words, said = told("Paris, Berlin, İzmir")
    assert (words, "'İzmir' looks Turkish" in said) == ("PARIS BERLIN İZMİR", True)


def test_dotted_letters_can_be_typed_as_tiles():
    game = LettersGame(0, words="sır sir", board="İi\u0307*ıΪΐι\u0308....", pieces=["SİR"])
    assert game.board.splitlines()[-1] == "İİ*IΪΪΪ...."
    game.act("hard_drop")
    assert [word for word, _ in game.words] == ["SİR"]


def test_each_word_that_is_left_out_gets_its_own_cause():
    words, said = told(["कलम", "नमस्ते", "שלום", "ox"])
    assert words == "कलम"
    assert [line.rpartition(" ")[2] for line in said.splitlines()] == ["'ox'", "'नमस्ते'", "'שלום'"]


def test_a_saved_list_opens_in_a_script_that_the_reader_refuses():
    saved = LettersGame(0, words=["qqq"]).to_json().replace('"QQQ"', '"IYI שלום"')
    assert from_json(saved).dictionary == {"IYI", "שלום"}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("because friend\ndifferent library\nFebruary", "BECAUSE FRIEND DIFFERENT LIBRARY FEBRUARY"),
        ("because, friend, library.", "BECAUSE FRIEND LIBRARY"),
        ("because.\nfriend.\n", "BECAUSE FRIEND"),
        ("ışık\r\nağaç\r\nkedi".encode("cp1254"), "IŞIK AĞAÇ KEDİ"),
        ("ąžuolas\nupė\nmedžiai\nsaulė".encode("cp1257"), "ĄŽUOLAS UPĖ MEDŽIAI SAULĖ"),
        ("fjörður\nþjóð\nmaður\nveður".encode("cp1252"), "FJÖRÐUR ÞJÓÐ MAÐUR VEÐUR"),
    ],
)
def test_short_lists_as_they_are_typed_and_saved(given, words):
    assert told(given)[0] == words
