"""The wheel, in a clean environment outside the checkout, started by its own command."""

import subprocess
import sys
import venv
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nbgames.registry import GAMES
from tests.browser.accidents.player import plays
from tests.browser.rig import Lab, Server
from tools.lessons import NOTEBOOKS

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]


def run(installer, *arguments):
    subprocess.run([sys.executable, "-m", installer, "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run("pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_it_holds_the_notebooks_the_type_marker_the_landing_and_every_licence(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    licences = [name for name in names if ".dist-info/licenses/" in name]
    assert len(licences) == 1 + len(list((ROOT / "nbgames").rglob("LICENSE*")))
    assert len([name for name in names if name.endswith(".ipynb")]) == len(NOTEBOOKS)
    assert "nbgames/py.typed" in names
    assert len([name for name in names if "/labextensions/nbgames-landing/" in name]) == 2


def test_its_command_opens_an_arcade_that_plays_all_five_and_leads_to_the_lessons(wheel, browser, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    programs = tmp_path / "env" / "bin"
    lock = ROOT / "tools" / "requirements.lock"
    run("uv", "pip", "install", "--python", programs / "python", "--constraint", lock, f"{wheel}[lab,agents]")
    with (
        Server(tmp_path, [programs / "nbgames", "."], PYTHONPATH="") as server,
        closing(Lab(browser, server, "arcade.ipynb")) as lab,
    ):
        expect(lab.page.locator(".nbg-arcade")).to_be_visible()  # the wheel's landing extension has run the cell
        assert lab.value("__import__('nbgames').__file__").startswith(str(tmp_path))
        for name, entry in GAMES.items():
            lab.page.get_by_role("button", name=entry.title, exact=True).click()
            game = lab.game(name)
            game.scroll_into_view_if_needed()
            expect(game).to_have_attribute("data-drawn", "still")
            assert plays(lab, game, "arcade.game")
        lab.page.get_by_role("link", name="1. A board is data").click()
        expect(lab.page.get_by_role("heading", name="What does a program see")).to_be_visible()
        assert lab.errors + lab.outside == []
