"""The notebooks: what is stored in them, that they run, and that their exercises tell right from wrong."""

import re
import sys
import time

import nbformat
import pytest

from nbgames import agents, lessons
from nbgames.lessons.checking import all_exercises
from tools.lessons import FOLDER, NOTEBOOKS, execute, read, tidy

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)

# A slip that a student might make in each worked solution: the right text, and the wrong one.
SLIPS = {
    "column_heights": ("20 - row", "19 - row"),
    "rotate_back": ("pivot_row - right, pivot_column + down", "pivot_row + right, pivot_column - down"),
    "landing": ("lower & filled or ", ""),
    "rows_with_holes": ("any(", "sum("),
    "row_transitions": ('"#" + line + "#"', "line"),
    "plan_two": ("key=most_lines", "key=lambda first: after(game, first).lines"),
    "margin": ("np.sqrt(len(lines))", "len(lines)"),
    "three_weights": ('"landing_height": -1', '"landing_height": 1'),
    "sure_kinds": (" - covered", ""),
    "count_wins": ("sum(", "any("),
    "smallest_tray": ("range(3, 8)", "range(4, 8)"),
    "merge_points": ("event.value", "1"),
    "best_of_two": ("after(middle, second)", "middle"),
    "chance_to_fit": ("game.sample_hidden(seed)", "game"),
    "longest_word": ("max(", "min("),
    "completions": ("below(child))", "[])"),
    "matches": ('(key, ".")', "(key,)"),
    "last_legal_return": (" or truncated", ""),
    "best_legal": ("np.where(mask, values, -np.inf)", "(values * mask)"),
    "discounted": ("credits[::-1]", "credits"),
}
WITHOUT_A_BOARD = {"margin", "discounted"}


def solutions(notebook):
    """Each folded solution's code, by the name of its exercise."""
    folded = [cell.source for cell in notebook.cells if cell.source.startswith("<details>")]
    codes = [re.search(r"```python\n(.*?)```", source, re.DOTALL)[1] for source in folded]
    return {re.match(r"def (\w+)", code)[1]: code for code in codes}


def told(notebook):
    """The text of each output, but for cells whose figures depend on the machine's speed."""
    cells = [
        cell for cell in notebook.cells if cell.cell_type == "code" and "timed" not in cell.metadata.get("tags", [])
    ]
    return [
        [output.get("text") or output.data["text/plain"].split(" at 0x")[0] for output in cell.outputs]
        for cell in cells
    ]


def test_every_exercise_is_in_one_lesson_which_has_two_or_three():
    by_lesson = [list(solutions(read(path))) for path in NOTEBOOKS[1:-1]]
    assert len(by_lesson) == 7
    assert all(len(names) in (2, 3) for names in by_lesson)
    assert sorted(name for names in by_lesson for name in names) == sorted(all_exercises())


@each_notebook
def test_a_notebook_is_small_shows_its_pictures_and_links_to_what_exists(path):
    text = path.read_text("utf-8")
    assert len(text) < 1_000_000
    assert "image/png" in text
    assert "application/vnd.jupyter.widget" not in text
    links = re.findall(r"\]\(([\w-]+\.ipynb)\)", text)
    assert links
    assert all((FOLDER / link).exists() for link in links)


@pytest.mark.slow
@each_notebook
def test_it_runs_as_stored_its_solutions_pass_and_slips_fail(path):
    notebook, stored = read(path), read(path)
    for name, code in solutions(stored).items():
        right, wrong = SLIPS[name]
        assert right in code
        trial = f"{code}\nverdict = check({name})\nassert verdict, verdict\n"
        trial += f"{code.replace(right, wrong)}\nverdict = check({name})\nassert verdict.status == 'failed', verdict\n"
        trial += f"assert ('<img' in verdict._repr_html_()) == {name not in WITHOUT_A_BOARD}"
        notebook.cells.append(nbformat.v4.new_code_cell(trial))
    execute(notebook)
    del notebook.cells[len(stored.cells) :]
    tidy(notebook)
    assert told(notebook) == told(stored), "run: python -m tools.lessons"


def test_a_progress_bar_within_another_leaves_nothing_in_a_notebook(monkeypatch, capsys):
    def slow(game):
        time.sleep(1.1)
        return game.legal_actions()[0]

    monkeypatch.setitem(sys.modules, "ipykernel", sys.modules.get("ipykernel", sys))
    for _ in lessons.progress([1], "outer"):
        agents.evaluate(slow, "tetris", seeds=[1], max_moves=1)
    printed = capsys.readouterr().out
    assert "outer" in printed
    assert "Tetris" in printed
    cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("stream", text=printed)])
    notebook = nbformat.v4.new_notebook(cells=[cell])
    tidy(notebook)
    assert notebook.cells[0].outputs == []


def test_an_answer_that_raises_or_returns_nonsense_gets_a_verdict_with_its_text_escaped():
    def landing(cells, filled):
        return {}["<b>"]

    def column_heights(filled):
        return object()

    verdict = lessons.check(landing)
    assert (verdict.status, "KeyError: '<b>'" in verdict.message) == ("failed", True)
    assert "&lt;b&gt;" in verdict._repr_html_()
    assert "expected: [2, 1, 2, 0, 0, 0, 0, 1, 1, 0]" in lessons.check(column_heights).message


def test_a_renamed_answer_is_told_the_names():
    with pytest.raises(ValueError, match="no exercise is called '<lambda>'; keep the function's name: column_heights"):
        lessons.check(lambda: 0)


def test_the_stepper_shows_each_step_and_stays_within_them():
    shown = []
    _, back, forward, _, caption = lessons.stepper("ab", lambda step: shown.append(step) or step.upper()).children
    for button in (back, forward, forward):
        button.click()
    assert (shown, caption.value) == (["a", "b"], "B")
