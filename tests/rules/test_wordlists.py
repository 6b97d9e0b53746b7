"""The built-in dictionary, and a teacher's list as people really save it."""

import codecs
import csv
import io
import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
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


def test_the_dictionary_and_the_readers_of_files_are_loaded_on_first_use_only():
    script = "import sys, nbgames.rules as r; count = r.letters.wordlists.english.cache_info; r.read_words(['cat'])\n"
    script += "print(count().misses, len({'chardet', 'mammoth', 'openpyxl'} & set(sys.modules)))\n"
    script += "r.LettersGame(); r.LettersGame(); print(count().misses)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["0", "0", "1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-be"])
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
    for given in (None, encoding):
        words, said = told(tmp_path / "words.txt", encoding=given)
        assert (set(words.split()), "left out" in said) == (WORDS, False)


def test_a_list_may_be_a_path_an_open_file_text_or_any_iterable(tmp_path):
    text = "cat,cafe\u0301\nnaïve,horse\n"
    path = tmp_path / "week 3, spelling.csv"
    path.write_bytes(codecs.BOM_UTF8 + text.encode())
    words = text.replace(",", " ").split()
    with path.open("rb") as binary, path.open(encoding="utf-8") as opened:
        sources = [str(path), binary, opened, text, csv.reader(io.StringIO(text)), iter(words), np.array(words)]
        assert [set(told(source)[0].split()) for source in sources] == [WORDS] * len(sources)


def test_entries_that_cannot_be_used_are_reported_in_one_warning():
    with pytest.warns(UserWarning, match=r"'ox', 'ice cream', \"don't\", 'r2d2', '7'$") as caught:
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
        pytest.param("cat\n" * 400_001, ValueError, "at most 400,000 entries", id="many words"),
        pytest.param("a" * 3_000_001, ValueError, "3,000,000 characters", id="many characters"),
        (b"PK\x03\x04...", ValueError, "damaged .xlsx or .docx"),
        (b"%PDF-1.7", ValueError, "save it as .xlsx, .docx, CSV or plain text"),
        ('["wren", "moth"\n', ValueError, "not sound JSON .*line 2"),
        (7, TypeError, "words must be a list of words or a file"),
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
        ("école garçon fenêtre élève forêt", "mac-roman"),
        ("mädchen schön grün straße bär", "mac-roman"),
        ("школа книга молоко собака", "mac-cyrillic"),
        ("школа книга", "utf-16-le"),
        ("żółty ręce", "utf-32"),
    ],
)
def test_the_encoding_is_detected_and_named_unless_it_is_unicode(text, encoding):
    words, said = told(text.replace(" ", "\r\n").encode(encoding))
    assert words.split() == read_words(text)
    assert ("is a guess" in said) != encoding.startswith("utf")


def test_one_accent_at_the_end_of_a_long_file_is_seen():
    assert read_words(b"horse\n" * 34_000 + "café".encode()) == ["HORSE", "CAFÉ"]


def test_an_encoding_overrules_the_guess():
    assert read_words("kişi".encode("cp1254"), encoding="cp1254") == ["KIŞI"]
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
        "1. wren  3. fern\n2. moth",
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
        "sep=;\nwren;moth;fern",
        "Spellings\nwren\nmoth\nfern",
        "Our spelling words: wren moth fern",
        "Spelling words\nwren moth fern",
        "Spellings\nwren moth fern",
        "Red Group\nWren Moth Fern",
        "Red group\nwren moth fern\nBlue group\nfern moth wren",
        "Red group: wren, moth\nGroup 2: fern",
        "Week 3 - wren, moth, fern",
        "## Set 1\nwren, moth | fern",
        "Birds\n=====\n* **wren** - a bird\n* _moth_ - sleek, quick, and shy\n* [fern](fern.html)",
        "wren\n: Small, brown, and loud.\n\nmoth\n: Grey,\n  dusty, quiet.\n\nfern\n: green",
        "wren/moth\nfern (n.)",
        ["1. wren\n", "2. moth\n", "3. fern\n"],
        [("wren", 912), ("moth", 455), ("fern", None)],
        {"wren": "a bird", "moth": "an insect", "fern": "a plant"},
    ],
)
def test_each_layout_gives_its_words_in_order(source):
    assert read_words(source) == ["WREN", "MOTH", "FERN"]


@pytest.mark.parametrize("first", ["word", "February"])
def test_the_first_word_of_a_list_with_counts_is_no_heading(first):
    assert read_words(f"{first},912\nmoth,455\nfern,78") == [first.upper(), "MOTH", "FERN"]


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
        ("Year 1\nwren moth fern\nYear 2\nnewt toad frog", "WREN MOTH FERN NEWT TOAD FROG", "'Year 1', 'Year 2'"),
        ("Tricky ones\nwren moth fern", "TRICKY ONES WREN MOTH FERN", "'Tricky ones' were read as several"),
        ("Learn these now\nwren moth fern", "LEARN THESE NOW WREN MOTH FERN", "'Learn these now' were read as"),
        ("wet set\nwren moth fern", "WET SET WREN MOTH FERN", "'wet set' were read as several"),
        ("1. wren\t3. fern\n2. moth", "WREN MOTH FERN", "several columns"),
        ({"animals": ["wren"]}, "ANIMALS", "only the keys"),
        ("1. wren\nBonus\n2. moth", "WREN MOTH", "a number or a bullet: 'Bonus'"),
        ("newt\nwren 9\nmoth 4", "WREN MOTH", "a number or a bullet: 'newt'"),
        ("wren\n-ing\n", "WREN", "'-ing'"),
        ("wren: a bird\nmoth: an insect", "WREN MOTH", "only what is before the colon"),
        ("Birds: owl, wren\nTrees: oak, elm", "OWL WREN OAK ELM", "only what is after the colon"),
        ("Year 3 - Autumn term\nWeek 3: test next week\nwren\nmoth", "WREN MOTH", "'Week 3: test next week'"),
        ("Name: Tom\nClass: Owls\nWords: wren, moth", "WREN MOTH", "'Name: Tom', 'Class: Owls'"),
        ("wren\n a small bird\nmoth\n a grey insect", "WREN MOTH", "'a small bird', 'a grey insect'"),
        ("Week 1,wren,moth\nWeek 2,fern,newt", "WREN MOTH FERN NEWT", "'Week 1', 'Week 2'"),
        ("final(ly)\nequip (–ped, –ment)\nbake (-ing)", "FINAL FINALLY EQUIP EQUIPPED EQUIPMENT BAKE", "'bake + ing'"),
        ("wren - moth - fern\n", "WREN MOTH FERN", "'-'"),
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


@pytest.mark.parametrize("column", [None, " word", np.int64(0)])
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
def test_a_column_is_found_or_chosen_by_heading_or_number(table, column):
    assert read_words(table, column) == ["LAVA", "REEF"]


def test_a_column_without_a_heading_keeps_its_first_row():
    assert read_words("chat,cat\n,owl\nchien\nloup,wolf", 1) == ["CAT", "OWL", "WOLF"]


@pytest.mark.parametrize("column", ["term", 2])
@pytest.mark.parametrize("table", [CARDS, Frame()])
def test_an_unknown_column_lists_those_that_there_are(table, column):
    with pytest.raises(ValueError, match=r"no column .*; its columns are 0 \('Word'\), 1 \('meaning'\)$"):
        read_words(table, column)


def named(name, text):
    file = io.BytesIO(text.encode())
    file.name = name
    return file


ANKI = "#separator:Semicolon\n#html:true\n#deck column:1\n"
ANKI += "Pets;<i>wren</i>&nbsp;;x\nPets;moth[sound:m.mp3];mite\nPets;fern;"


@pytest.mark.parametrize(
    "table",
    [
        named("list.csv", "word\nwren\nmoth\nfern"),
        "Class,7B\nTeacher,Smith\n\nword,meaning\nwren,bird\nmoth,insect\nfern,plant",
        "Meaning;Spelling word;Word class\nbird;wren;noun\ninsect;moth;noun\nplant;fern;noun",
        "Animal,Description\nWren,A bird\nMoth,An insect\nFern,A plant",
        "Wren,A bird\nmoth,An insect\nfern,A plant",
        "Wort;Bedeutung\nWren;Vogel\nMoth;Falter\nFern;Farn",
        "word,meaning,tag\nwren,bird,easy\nmoth,insect,easy\nfern,plant,hard",
        "Word,French\nWren,Roitelet\nMoth,Mite\nFern,Fougère",
        "Word,Class,Home\nWren,Bird,Hedge\nMoth,Insect,Attic\nFern,Plant,Wood",
        "Wort,Montag\nWren,\nMoth,\nFern,",
        '{"about": {"year": 3}, "words": [{"word": "wren", "tags": ["bird"]}, {"word": "moth"}, {"word": "fern"}]}',
        "Red group,Blue group\nwren,moth\nfern,",
        'Week,Words\n1,"wren, moth"\n2,fern',
        "wren\tein Vogel, klein\tIt is small, brown, and loud.\nmoth\tein Falter\tIt flies.\nfern\tFarn\tIt grows.",
        "# Week\n| No | Word | Note |\n|:--|:--|--:|\n| 1 | **wren** | a bird |\n| 2 | moth |\n| 3 | fern | a plant |",
        ANKI,
        '["wren", "moth", "fern"]',
        '[{"clue": "bird", "term": "wren"}, {"term": "moth"}, {"id": 3, "term": "fern"}]',
        '{"title": "Nature", "words": ["wren", "moth", "fern"], "tags": ["spring"]}',
        '{"title": "Nature", "words": "wren, moth, fern"}',
        '{"wren": "bird", "moth": "insect", "fern": "plant"}',
    ],
)
def test_neither_a_heading_nor_a_meaning_is_a_word(table):
    assert read_words(table) == ["WREN", "MOTH", "FERN"]


@pytest.mark.parametrize(
    "text",
    [
        "word, work, world\nworm, worth, worse",
        "word\nwork\nworld",
        "answer, word, island",
        "back, words, friend\nwren, French, answer",
        "February\nbecause\nfriend",
        "question, sentence\nfriend, island",
        "February, Question\nbecause, friend\nisland, often",
    ],
)
def test_the_first_words_of_a_typed_list_are_no_heading(text):
    assert read_words(text) == text.upper().replace(",", "").split()


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("english,french\ndog,chien\ncat,chat", r"0 \('english'\), 1 \('french'\)"),
        ("Tier;Pflanze\notter;farn\nreiher;eiche", r"0 \('Tier'\), 1 \('Pflanze'\)"),
        ("dog\tchien\tIt barks\ncat\tchat\tIt purrs", r"0 \('dog'\), 1 \('chien'\), 2 \('It barks'\)"),
        ('{"animals": ["cat"], "plants": ["oak"]}', r"0 \('animals'\), 1 \('plants'\)"),
    ],
)
def test_an_unclear_column_is_an_error_that_lists_the_columns(table, columns):
    with pytest.raises(ValueError, match=f"not clear which column .*its columns are {columns}.*column=0"):
        read_words(table)
    assert len(read_words(table, 1)) == len(read_words(table, 0)) <= 2


@pytest.mark.parametrize(
    "text",
    [
        "word,work,world\nworm,worth,worse",
        "Word,Work,World\nWorm,Worth,Worse",
        "answer,word,island\nfriend,often,",
        "set,list,unit\npond,nest,twig",
        "Animal,Class,Home\nOtter,Mammal,River\nHeron,Bird,Marsh",
        "dog,chien\ncat,chat",
    ],
)
def test_a_table_with_no_sure_heading_is_read_whole_with_a_note(text):
    rows = list(csv.reader(io.StringIO(text)))
    for source in (text, named("list.csv", text), rows, workbook(rows)):
        words, said = told(source)
        assert words.split() == text.upper().replace(",", " ").split()
        assert said.startswith("several columns were read")
    headed = [["Word", *["Meaning"] * (len(rows[0]) - 1)], *rows]  # as the note advises
    assert read_words(headed) == [row[0].upper() for row in rows]


def test_headings_that_say_nothing_get_the_same_note():
    words, said = told("| A | B |\n|-|-|\n| dog | chien |\n| cat | chat |")
    assert (words, said.startswith("several columns were read")) == ("DOG CHIEN CAT CHAT", True)


def test_a_single_row_is_no_heading():
    assert read_words(named("list.csv", "word,name,time")) == ["WORD", "NAME", "TIME"]


def test_asking_for_a_column_makes_word_a_heading():
    assert read_words("word,habitat\notter,river", 0) == ["OTTER"]


@pytest.mark.parametrize(
    "text",
    [
        '{"data": {"words": ["otter", "heron"]}}',
        '{"data": {"words": ["otter"]}, "tags": ["easy"]}',
        '{"animals": {"words": ["otter", "heron"]}, "plants": {"words": ["fern"]}}',
        '[{"topic": "animals", "items": [{"word": "otter", "id": 1}]}]',
        '[["animals", ["otter", "heron"]], ["plants", ["fern"]]]',
    ],
)
def test_json_with_nested_words_is_refused(text):
    with pytest.raises(ValueError, match=r"otter.* is nested in it; give one array"):
        read_words(text)


# Excel and Word


def workbook(*sheets, active=0):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(file := io.BytesIO())
    return file.getvalue()


def packed(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def paragraph(text, style=""):
    runs = "".join(f'<r><t xml:space="preserve">{run}</t></r>' for run in text.split("^"))
    item = '<numPr><ilvl w:val="0"/><numId w:val="1"/></numPr>'
    return f"""<p><pPr>{item if style == "item" else f'<pStyle w:val="{style}"/>'}</pPr>{runs}</p>"""


def grid(*rows):
    cells = ("".join(f"<tc>{''.join(map(paragraph, cell.split('/')))}</tc>" for cell in row) for row in rows)
    return f"<tbl>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbl>"


def document(*blocks):
    name = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    spaces = f'xmlns="{name}" xmlns:w="{name}"'
    numbers = '<abstractNum w:abstractNumId="0"><lvl w:ilvl="0"><numFmt w:val="decimal"/></lvl></abstractNum>'
    numbers += '<num w:numId="1"><abstractNumId w:val="0"/></num>'
    body = f"<document {spaces}><body>{''.join(blocks)}</body></document>"
    return packed({"word/document.xml": body, "word/numbering.xml": f"<numbering {spaces}>{numbers}</numbering>"})


def test_a_workbook_gives_the_words_of_its_open_sheet():
    week = [["Year 3"], [], ["No", "Word", "Known"], [1, "wren", True], [2, "moth "], [3, "fern", "yes"]]
    words, said = told(workbook([["newt"]], week, active=1))
    assert (words, said.endswith("only the open sheet, 'Sheet1', is read: 'Sheet'")) == ("WREN MOTH FERN", True)
    assert told(workbook(week), column="known")[0] == "YES"


@pytest.mark.parametrize(
    "blocks",
    [
        [paragraph("Birds", "Heading1"), paragraph("wr^en"), paragraph("moth"), paragraph("fern")],
        [paragraph("Nature"), *(paragraph(item, "item") for item in ("wren", "moth - an insect", "fern"))],
        [paragraph("Look, say, cover"), grid(["Word", "Monday"], ["wren", ""], ["moth", ""], ["fern", ""])],
        [paragraph("Learn these for Friday"), grid(["Name", "Date"]), grid(["wren/moth", "fern"])],
    ],
)
def test_a_document_gives_the_words_of_its_paragraphs_lists_and_tables(blocks):
    assert told(document(*blocks))[0] == "WREN MOTH FERN"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: packed({"xl/workbook.xml": " " * 20_000_001}), "unpacks to more than 20 MB"),
        (lambda: packed({"word/document.xml": " " * 4_000_001}), "unpacks to more than 4 MB"),
        (lambda: workbook([[None] * 16_000 + ["wren"]] * 126), "more than 2,000,000 cells"),
        (lambda: packed({"word/document.xml": "<p>"}), "damaged"),
        (lambda: packed({"content.xml": ""}), "a kind of file that cannot be read"),
    ],
)
def test_a_packed_file_that_is_too_large_or_unsound_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        read_words(make())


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
    assert [line.rpartition(" ")[2] for line in said.splitlines()] == ["'नमस्ते'", "'שלום'", "'ox'"]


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
