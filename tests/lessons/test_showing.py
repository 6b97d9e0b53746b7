import io
import sys
import time

import nbformat
import pytest
from PIL import Image

from nbgames import agents, lessons
from nbgames.rules import TetrisGame
from tools.lessons import tidy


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


def test_the_stepper_shows_each_step_and_stays_within_them():
    shown = []
    _, back, forward, _, caption = lessons.stepper("ab", lambda step: shown.append(step) or step.upper()).children
    for button in (back, forward, forward):
        button.click()
    assert (shown, caption.value) == (["a", "b"], "B")


def test_the_stepper_shows_images_and_games_as_pictures():
    game = TetrisGame(1)
    steps = [Image.new("CMYK", (3, 2)), game, (game.to_image(), "both"), ["turned", game], "text", []]
    box, seen = lessons.stepper(steps, lambda step: step), []
    for _ in steps:
        _, _, forward, _, caption, *pictures = box.children
        seen.append((caption.value, [Image.open(io.BytesIO(picture.value)).size for picture in pictures]))
        forward.click()
    size = game.to_image().size
    assert seen == [("", [(3, 2)]), ("", [size]), ("both", [size]), ("turned", [size]), ("text", []), ("", [])]


def test_in_a_plain_script_a_live_plot_prints_nothing_and_can_be_saved(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr("IPython.get_ipython", lambda: None)
    plot = lessons.LivePlot("round", height=200)
    plot.save(tmp_path / "empty.png")
    for number in range(3):
        plot.add(mean=number, best=2 * number)
    plot.save(tmp_path / "plot.PNG")
    plot.save(tmp_path / "plot.svg")
    assert tuple(capfd.readouterr()) == ("", "")
    with Image.open(tmp_path / "plot.PNG") as full, Image.open(tmp_path / "empty.png") as empty:
        assert (full.format, full.size, full.tobytes() != empty.tobytes()) == ("PNG", (700, 200), True)
    assert "<svg" in (tmp_path / "plot.svg").read_text()
    with pytest.raises(ValueError, match=r"must end with .png or .svg or .pdf, and '.*plot.gif' does not"):
        plot.save(tmp_path / "plot.gif")


def test_a_live_plot_can_stand_beside_a_game(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.get_ipython", object)
    for method in "display", "update":
        monkeypatch.setattr(f"IPython.display.DisplayHandle.{method}", lambda _, data, raw: shown.append(set(data)))
    plot = lessons.LivePlot()
    empty = bytes(plot.widget.value)
    plot.add(holes=3)
    assert bytes(plot.widget.value) != empty
    assert shown == [{"image/png", "text/plain"}, {"text/plain"}]
    plot.widget.close()
