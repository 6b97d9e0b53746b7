"""Ranking what a class hands in."""

import csv
import json
import re
import shutil
import unicodedata
import zipfile
from pathlib import Path

import pytest

from nbgames import Replay
from nbgames.lessons import leaderboard
from nbgames.rules import BananaGame, BlockDropGame, Goal
from tests.games import each_game_for_one, new, play_moves
from tests.widgets.page import Page

START = BlockDropGame("class 7b")


def by_hand(*keys, start=START, helper=lambda widget: None):
    """The file of a pupil who presses these keys."""
    with start.widget() as widget:
        helper(widget)
        Page(widget).press(*keys)
        return widget.replay().to_json()


@pytest.fixture(scope="module")
def honest():
    """Three games, the best first."""
    return [by_hand(*["hard_drop"] * drops) for drops in (3, 2, 1)]


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def changed(text, **fields):
    return json.dumps(json.loads(text) | fields)


def ranks(board):
    return [(row.name, row.rank) for row in board.rows]


def test_in_a_class_only_honest_games_are_ranked_and_each_problem_is_named(tmp_path, honest):
    def autoplay(widget):
        widget.autoplay()
        widget.stop_autoplay()

    rich = json.loads(START.to_json()) | {"score": 9999}
    unsound = {
        "hinted": (by_hand("hint", "hard_drop", "undo", "hard_drop"), "help used: hint ×1, undo ×1"),
        "agent": (by_hand("hard_drop", helper=autoplay), "help used: autoplay ×1"),
        "script": (Replay(START, ["hard_drop"]).to_json(), "help used: script ×1"),
        "loaded": (changed(honest[0], steps=[[0, "load", rich]]), "help used: edit ×1"),
        "board": (changed(honest[0], steps=[[0, "board", "####......"]]), "help used: edit ×1"),
        "head start": (changed(honest[0], start=rich), "another start: the same seed, but"),
        "cut": (Replay.from_json(honest[0]).to_json(start=1), "another start: it begins after move 1"),
        "seed": (by_hand("hint", start=BlockDropGame(7)), "another start: seed 7, not 'class 7b'; help used: hint"),
        "old": (changed(honest[0], assists=None), "not recorded"),
        "tetris": (Replay(new("tetris", "class 7b")).to_json(), "another game: Tetris"),
        "own": (changed(honest[0], start={"game": "own", "class": "NotDefined"}), "another game: NotDefined"),
        "position": (START.to_json(), "unreadable: it holds one position, not a replay"),
        "empty": ("", "unreadable: the file is empty"),
        "half": (honest[0][:200], "unreadable: replay, line 1"),
        "zipped": (b"PK\x03\x04\xff", "unreadable: it is a zip file"),
        "impossible": (changed(honest[0], steps=[[0, "jump"]]), "unreadable: replay.steps[0]"),
    }
    sound = {"bo": honest[0], "Ana": honest[0], "cy": changed(honest[1], score=10**6), "di": honest[2]}
    files = sound | {name: content for name, (content, _) in unsound.items()}
    board = leaderboard(hand_in(tmp_path, {f"{name}.json": content for name, content in files.items()}), START)
    assert ranks(board) == [("Ana", 1), ("bo", 1), ("cy", 3), ("di", 4), *((name, None) for name in sorted(unsound))]
    scores = [Replay.from_json(text).final.score for text in sound.values()]
    assert [(row.score, row.problem) for row in board.rows[:4]] == [(score, None) for score in scores]
    for row in board.rows[4:]:
        assert row.problem.startswith(unsound[row.name][1]), row
    assert "The very same game: Ana, bo." in repr(board)


@each_game_for_one
def test_any_game_is_ranked_from_its_rules_game_or_its_played_widget(tmp_path, name):
    with new(name).widget(assists=False) as widget:
        Page(widget).press("left", "hard_drop", "pick", "pick", "place", "place", "play", "play")
        widget.replay().save(path := tmp_path / "ana.json")
        score = widget.score
        play_moves(widget, 1)
        for start in new(name), widget:
            assert [(row.score, row.rank) for row in leaderboard(path, start).rows] == [(score, 1)]


def test_an_untidy_folder(tmp_path, honest):
    text, zoe = honest[0], "Zoë Müller"
    entries = {
        f"{unicodedata.normalize('NFD', zoe)}.json": text,
        f"{zoe} (1).json": text,
        "ana.JSON": text.encode("utf-8-sig"),
        "bo.json.txt": json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode("utf-16"),
        "J. R. Smith": text,
        "7a/sam.json": text,
        "7b/sam.json": text,
        "kim.json": text,
        "late/Lu-replay.json": text,
        "kim.json.txt": text,
        "Li Wei_4711_assignsubmission_file/blockdrop-3d-replay.json": text,
    }
    litter = [".DS_Store", "._ana.JSON", ".ipynb_checkpoints/ana-checkpoint.json", "__MACOSX/x.json", "Thumbs.db"]
    hand_in(tmp_path, entries | dict.fromkeys([*litter, "photo.png"], b"\x89\x00"))
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(30_000_000)
    board = leaderboard(str(tmp_path), START)
    names = [
        "7a/sam",
        "7b/sam",
        "ana",
        "bo",
        "J. R. Smith",
        "kim.json",
        "kim.json.txt",
        "Li Wei",
        "Lu-replay",
        zoe,
        f"{zoe} (1)",
    ]
    assert ranks(board) == [*((name, 1) for name in names), ("huge", None)]
    assert "larger than the limit" in board.rows[-1].problem
    assert f"Perhaps one player: {zoe}, {zoe} (1)." in repr(board)
    assert repr(board).endswith("Passed over: photo.png.")
    assert ranks(leaderboard(tmp_path.glob("Li*/*.json"), START)) == [("Li Wei", 1)]


NAMELESS = "blockdrop-3d-replay.json"


@pytest.mark.parametrize(
    "names",
    [
        {"Ana Lind_104_assignsubmission_file/best.json": "Ana Lind", "Bo_B_7_assignsubmission_file_/a/b.json": "Bo_B"},
        {"Zoë_104_assignsubmission_file_best.json": "Zoë"},
        {"lindana_LATE_102_9002_game-1.json": "lindana", "bo_103_9003_Bo.json": "bo", "7b_7_2026_Cy": "7b_7_2026_Cy"},
        {"submitted/ana/round1/best.json": "ana", "submitted/bo/round1/more/mine.json": "bo"},
        {f"ana/round1/{NAMELESS}": "ana"},
        {f"class/ana/round1/{NAMELESS}": "ana", f"class/bo/round1/{NAMELESS}": "bo"},
        {f"7a/ana/{NAMELESS}": "ana", f"7a/bo/{NAMELESS}": "bo", f"7b/cy/{NAMELESS}": "cy", "di.json": "di"},
        {"ana/round1/best.json": "ana/best", "bo/round1/mine.json": "bo/mine"},
        {f"7{'ab'[number % 2]}/pupil {number}.json": f"pupil {number}" for number in range(5)},
    ],
)
def test_a_platforms_folder_gives_the_pupils_names_zipped_or_not(tmp_path, honest, names):
    folder = hand_in(tmp_path / "round", dict.fromkeys(names, honest[0]))
    for files in folder, shutil.make_archive(tmp_path / "download", "zip", folder):
        board = leaderboard(files, START)
        assert set(ranks(board)) == {(name, 1) for name in names.values()}
        assert "one player" not in repr(board)


def test_a_pupils_second_file_is_noted(tmp_path, honest):
    moodle = "Ana_104_assignsubmission_file"
    files = [f"{moodle}/best.json", f"{moodle}/old.json", "bo_105_901_a.json", "bo_105_902_b.json"]
    files += ["Ed.json", "Ed copy.json", "Ed - Copy (2).json", "Ed-1.json"]
    files += [f"cy/round1/{NAMELESS}", "cy/round1/blockdrop-3d-replay (1).json", f"di/round1/{NAMELESS}"]
    hand_in(tmp_path, dict.fromkeys(files, honest[0]))
    for given in tmp_path, tmp_path.rglob("*.json"):
        assert re.findall("Perhaps one player: (.*).", repr(leaderboard(given, START))) == [
            "Ana/best, Ana/old",
            "Ed, Ed - Copy (2), Ed copy, Ed-1",
            "bo/bo_105_901_a, bo/bo_105_902_b",
            "cy/blockdrop-3d-replay, cy/blockdrop-3d-replay (1)",
        ]


def test_where_each_has_a_folder_two_files_in_one_are_noted(tmp_path, honest):
    hand_in(tmp_path, dict.fromkeys(["Ana/best.json", "Ben/final.json", "Ben/try2.json"], honest[0]))
    assert "Perhaps one player: Ben/final, Ben/try2.\n" in repr(leaderboard(tmp_path, START))


def test_an_untidy_zip_file_and_others_that_cannot_be_read(tmp_path, honest, monkeypatch):
    with zipfile.ZipFile(path := tmp_path / "7b.ZIP", "w") as archive:
        for name in "ZoXXX.json", f"ana\\{NAMELESS}", f"./bo/{NAMELESS}", "__MACOSX/._bo.json", "empty/":
            archive.writestr(name, honest[0])
        archive.writestr("cy.json", "spoilt on its way")
        archive.writestr("di.zip", b"PK\x03\x04")
        with archive.open("Al_4_assignsubmission_file/mine.zip", "w") as file, zipfile.ZipFile(file, "w") as inner:
            inner.writestr("best.json", honest[0])
        archive.writestr("huge.json", b" " * 30_000_000, zipfile.ZIP_DEFLATED)
    as_a_mac_writes_it = path.read_bytes().replace(b"ZoXXX", "Zoe\u0308".encode())
    path.write_bytes(as_a_mac_writes_it.replace(b"spoilt", b"SPOILT"))
    hand_in(tmp_path, {"ed.zip": "half a download", "locked/flo.json": honest[0], "deep.json": "[" * 100_000})
    (tmp_path / "gone.json").symlink_to("nowhere")

    def iterdir(folder, true=Path.iterdir):  # root may read anywhere
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return true(folder)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    causes = {"cy": "Bad CRC", "deep": "", "di": "not a zip file", "ed": "not a zip file", "gone": "No such file"}
    causes |= {"huge": "larger than the limit", "locked": "Permission denied"}
    board = leaderboard(tmp_path, START)
    assert ranks(board) == [("Al", 1), ("ana", 1), ("bo", 1), ("Zoë", 1), *((name, None) for name in causes)]
    for row in board.rows[4:]:
        assert re.match(f"unreadable: .*{causes[row.name]}", row.problem)


def test_paths_are_read_once_each_and_a_missing_one_is_a_row(tmp_path, honest):
    hand_in(tmp_path, {"ana.json": honest[0], "bo.json": honest[1], "._bo.json": "x"})
    board = leaderboard(iter([*tmp_path.glob("*.json"), str(tmp_path / "bo.json"), tmp_path / "cy.json"]), START)
    assert ranks(board) == [("ana", 1), ("bo", 2), ("cy", None)]
    assert (board.rows[2].score, board.rows[2].problem) == (None, "unreadable: No such file or directory")


def test_wrong_arguments_are_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no such folder or file.*nowhere"):
        leaderboard(tmp_path / "nowhere", START)
    with pytest.raises(TypeError, match=r"start must be the rules game.*not 'banana'"):
        leaderboard(tmp_path, "banana")
    for by in "Time", "ms", None, ["time"]:
        with pytest.raises(ValueError, match='by must be "score", "time" or "moves", not'):
            leaderboard(tmp_path, START, by)
    for files in None, [Replay(START)]:
        with pytest.raises(TypeError, match="files must be a folder or a list of paths"):
            leaderboard(files, START)


def test_names_stay_text_in_the_page_and_in_the_spreadsheet(tmp_path, honest):
    names = ["=1+1", "<img src=x onerror=f()>", 'Zoë, "$Z$"']
    files = {f"{name}.json": text for name, text in zip(names, honest, strict=True)}
    files |= {"@x.json": changed(honest[0], assists={"<img>": 1}), "<img>.png": ""}
    board = leaderboard(hand_in(tmp_path, files), START)
    page = board._repr_html_()
    assert ("<img" in page, "&lt;img src=x" in page, "mathjax_ignore" in page) == (False, True, True)
    board.to_csv(path := tmp_path / "results.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfname,score,rank,problem,status,moves,ms\r\n")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    expected = [("'=1+1", "1"), (names[1], "2"), (names[2], "3"), ("'@x", "")]
    assert [(row["name"], row["rank"]) for row in rows] == expected


@pytest.mark.parametrize(
    ("games", "steps"), [([], ""), ([0], "1"), ([0, 1], "12"), ([0, 0, 1], "13"), ([0, 1, 1, 2], "12"), ([0] * 30, "1")]
)
def test_the_podium_has_a_step_for_each_of_the_first_three_ranks_and_the_tables_have_all(
    tmp_path, honest, games, steps
):
    hand_in(tmp_path, {f"pupil {number}.json": honest[game] for number, game in enumerate(games)})
    page = leaderboard(tmp_path, START)._repr_html_().partition("</style>")[2]
    assert "".join(re.findall(r"nbg-place-(\d)", page)) == steps
    assert (page.count("<tr>"), "and 28 more" in page) == (len(games), len(games) == 30)


def test_the_games_time_is_shown_since_a_manual_clock_is_no_counted_help(tmp_path, honest):
    hand_in(tmp_path, {"ana.json": changed(honest[0], steps=[[65_000]]), "bo.json": honest[0]})
    lines = repr(leaderboard(tmp_path, START)).splitlines()
    assert [line.split("  ")[-1] for line in lines[1:]] == ["0:00, unfinished", "1:05, unfinished"]


SPRINT = BlockDropGame(1, columns=4, hold=True, pieces="IIIOOO", goal=Goal(lines=3))
DROP = [0, "hard_drop"]


def with_steps(start, *steps):
    return changed(Replay(start).to_json(), steps=steps)


@pytest.fixture
def sprinters(tmp_path):
    """Three flat I's win. Who holds the third needs two O's in its place."""
    games = {
        "quick": [[700, "soft_drop"], DROP, DROP, DROP],
        "twin": [DROP, [700, "soft_drop"], DROP, DROP],
        "slow": [[1500, "left"], DROP, DROP, DROP],
        "hasty": [DROP, DROP, [9, "hold"], [0, "Placement", 0, 0], [0, "Placement", 0, 2]],
        "manual": [DROP, DROP, DROP],
        "near": [DROP, [5, "hard_drop"]],
        "idle": [[1]],
        "raced": [[1, "garbage", 2, 0], DROP, DROP, DROP],
    }
    return hand_in(tmp_path, {f"{name}.json": with_steps(SPRINT, *steps) for name, steps in games.items()})


def test_a_sprint_is_ranked_by_time_with_the_winners_first_and_the_others_by_score(sprinters):
    board = leaderboard(sprinters, SPRINT, by="time")
    assert [(row.name, row.rank, row.status, row.moves, row.ms) for row in board.rows] == [
        ("hasty", 1, "won", 4, 9),
        ("quick", 2, "won", 3, 700),
        ("twin", 2, "won", 3, 700),
        ("slow", 4, "won", 3, 1500),
        ("near", 5, "playing", 2, 5),
        ("idle", 6, "playing", 0, 1),
        ("manual", None, "won", 3, 0),
        ("raced", None, "won", 3, 1),
    ]
    problems = ["not timed: its clock never ran", "another start: 2 rows of garbage rose in it"]
    assert [row.problem for row in board.rows[-2:]] == problems
    assert re.search(
        r"ranked by time\n.*\n2  quick +0:00.700  3 pieces\n(?s:.*)5  near +score 272  unfinished", repr(board)
    )
    assert "<small>3 pieces</small></td><td>0:01.500</td>" in board._repr_html_()
    board.to_csv(path := sprinters / "results.csv")
    assert path.read_text().splitlines()[4] == f"slow,{board.rows[3].score},4,,won,3,1500"


def test_by_moves_time_does_not_count(sprinters):
    board = leaderboard(sprinters, SPRINT, by="moves")
    fewest = [(name, 1) for name in ("manual", "quick", "slow", "twin")]
    assert ranks(board) == [*fewest, ("hasty", 5), ("near", 6), ("idle", 7), ("raced", None)]


def test_a_game_with_no_clock_is_ranked_by_time_only_if_it_was_timed(tmp_path):
    start = BananaGame(1, goal=Goal(score=1))
    move = next(move for move in start.legal_actions() if start.after(move).status == "won")
    hand_in(tmp_path, {f"{ms}.json": with_steps(start, [ms, "Drop", *move]) for ms in (0, 61_000)})
    raced, alone = leaderboard(tmp_path, start, by="time").rows
    assert (raced.rank, raced.ms, alone.rank) == (1, 61_000, None)
    assert alone.problem == "not timed: this game has no clock, and only a race times it"


@pytest.mark.parametrize(("start", "note"), [(START, "This game cannot be won"), (SPRINT, "No ranked game was won")])
def test_a_round_with_no_winner_says_that_its_ranks_are_by_score(tmp_path, start, note):
    board = leaderboard(hand_in(tmp_path, {"ana.json": with_steps(start, DROP)}), start, by="time")
    assert (ranks(board), f"{note}, so the ranks are by score." in repr(board)) == ([("ana", 1)], True)


def test_other_house_rules_are_named(tmp_path):
    hand_in(tmp_path, {"ana.json": with_steps(BlockDropGame("class 7b", preview=3, hold=True), DROP)})
    (row,) = leaderboard(tmp_path, START).rows
    assert row.problem == "another start: preview=3, hold=True, where the round has no house rules"
