"""A pupil's visit to a site that `nbgames --site` has built.

It is one test, since Python takes long to start in a browser. With NBGAMES_WASM_PILLOW, the folder of a Pillow wheel
for Pyodide, the site carries a runtime from npm and PyPI. Without it, the browser fetches the official one.
"""

import io
import json
import os
import re
import subprocess
import sys
import unicodedata
import zipfile
from contextlib import closing, redirect_stdout
from pathlib import Path

import nbformat
import openpyxl
import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from playwright.sync_api import expect

from nbgames import Replay
from nbgames.registry import GAMES
from tests.browser.accidents.player import plays
from tests.browser.hosts.playing import count_differing, painted, wait_for_picture
from tests.browser.rig import until
from tests.browser.site.rig import Host, Pupil, stand_in_for_cdn
from tests.own_games import SOURCES
from tools.local_pyodide import ROOT, assemble

pytestmark = pytest.mark.slow

WORDS = ["ŻÓŁW", "GĘŚ", "ŹDŹBŁO", "KSIĄŻKA", "ŁÓDŹ"]
RECIPE = re.search(r"(?s)```python no-run\n(.*?)```", (ROOT / "docs" / "site.md").read_text("utf-8"))[1]
NOTE_PERSIST = "navigator.storage.persist = async () => { window.wasAskedToPersist = true; }"
DEALS = f"""
import gymnasium, nbgames, nbgames.envs, numpy
from nbgames import agents, puzzles, registry
{SOURCES["Game2048"]}
for name, entry in registry.GAMES.items():
    result = agents.evaluate(agents.random(1), name, [7, "class 7b", 2**70], max_moves=4, progress=False)
    print([replay.final.to_json() for replay in result.replays])
    print(puzzles.generate(name + "-1-1").game.to_json())
    env = gymnasium.make(entry.env_id, **{{"tetris": {{"actions": "placements", "features": True}}}}.get(name, {{}}))
    observation, info = env.reset(seed=2**40)
    observation, reward, *_ = env.step(info["action_mask"].argmax())
    print(float(reward), [(key, numpy.asarray(part).tolist()) for key, part in observation.items()])
    falls = {{"actions": "placements"}} if hasattr(env.game, "controls") else {{}}
    seen = gymnasium.make(entry.env_id, observations="planes", features=True, **falls).observe(env.game)
    print([round(float(part.ravel() @ numpy.arange(part.size))) for part in seen.values()])
print(agents.evaluate(agents.best("banana"), "banana", [7], max_moves=5, progress=False).replays[0].actions)
print(Game2048("class 7b"))
"""
AGENTS = """
import asyncio
best = agents.best("tetris")
def endless(game):
    while True:
        pass
async def patient(game):
    await asyncio.sleep(0.01)
    return best(game)
def outcomes(agent, **options):
    return agents.evaluate(agent, "tetris", [1, 2], max_moves=3, on_error="forfeit", **options).outcomes
"""


def build(site, *options):
    subprocess.run([sys.executable, "-m", "nbgames", "--site", site, *options], check=True)


def card(pupil, title):
    pupil.page.get_by_role("button", name=title, exact=True).click()


def shows_no_error(pupil):
    expect(pupil.page.locator(".nbg-error:visible, .jp-Dialog")).to_have_count(0)
    assert pupil.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]').all_inner_texts() == []


def plays_all_five(pupil):
    # Without a graphics card, one frame of Felt Mahjong can hold the page up until a key is dropped as stale.
    pupil.run("import nbgames.widgets.connection.views as views; views.STALE = 60")
    for name, entry in GAMES.items():
        card(pupil, entry.title)
        picture = wait_for_picture(game := pupil.game(name))
        assert plays(pupil, game, "arcade.game")
        until(lambda: count_differing(picture, painted(game)) > 300, f"a new picture of {name}")  # noqa: B023
        shows_no_error(pupil)


def downloads_a_replay_and_solves_a_puzzle(pupil):
    card(pupil, "Banana Merge")
    pupil.game("banana").get_by_role("button", name="Download the replay").click()
    with pupil.page.expect_download() as started:
        pupil.game("banana").get_by_role("button", name="Download anyway").click()
    assert Replay.load(started.value.path()).final.to_json() == pupil.value("arcade.game.snapshot().to_json()")
    pupil.page.get_by_role("button", name="Puzzles").click()
    pupil.until("arcade.game.snapshot().goal")
    pupil.run("for _ in range(30): arcade.game.status == 'playing' and arcade.game.act(arcade.game.hint())")
    expect(pupil.page.get_by_role("button", name="Puzzles")).to_contain_text("1/25")
    card(pupil, "Free play")
    pupil.until("not arcade.game.snapshot().goal")


def deals_as_here(pupil):
    with redirect_stdout(io.StringIO()) as here:
        exec(DEALS, {"__name__": __name__})
    assert pupil.value("__import__('sys').maxsize") == 2**31 - 1
    assert pupil.run(DEALS).splitlines() == here.getvalue().splitlines()
    assert len(set(pupil.value("agents.secret_seeds(3)"))) == 3


def runs_agents(pupil):
    pupil.run(AGENTS)
    scores = pupil.value("[game.score for game in outcomes(best)]")
    for arguments in ("best, n_jobs=2", "best, move_timeout=30", "patient, n_jobs=2"):
        assert pupil.value(f"[game.score for game in outcomes({arguments})]") == scores
    assert "move_timeout" in pupil.value("outcomes(endless, move_timeout=0.1)[0].error")
    for agent in ("best", "patient"):
        pupil.show(f"w = nbgames.Tetris(1)\nw.autoplay({agent}, moves_per_second=30)\nw")
        pupil.until("w.snapshot().moves_made >= 3 and w.error is None")
        pupil.run("replay = w.replay(); w.close()")
    with pytest.raises(AssertionError, match="in the browser does not have") as failure:
        pupil.run("agents.research_lines('bcts')")
    assert "pip install" not in str(failure.value).rpartition("ModuleNotFoundError")[2]


def keeps_and_shows_replays(pupil):
    assert pupil.value("replay.save('game.json') or nbgames.Replay.load('game.json') == replay")
    assert pupil.value("(replay.to_gif('game.gif'), open('game.gif', 'rb').read(6))[1]") == b"GIF89a"
    pupil.show("replay").get_by_role("button", name="Next move").click()
    pupil.until("replay.widget.move == 1")
    picture = pupil.cell("display(replay.final)").locator(".jp-RenderedImage img")
    until(lambda: picture.evaluate("image => image.naturalWidth"), "a displayed picture")


def reviews_a_lost_game(pupil):
    cell = pupil.cell("w = nbgames.BananaMerge(1, moves=3)\nfor _ in range(3): w.act(w.legal_actions()[0])\nw")
    cell.get_by_role("button", name="Review").click()
    expect(cell.locator(".nbg-verdict")).to_contain_text("blunder")
    cell.get_by_role("button", name="Back to the game").click()
    expect(cell.get_by_role("button", name="Review")).to_be_visible()


def shows_a_game_in_a_box_and_an_environment(pupil):
    wait_for_picture(pupil.show("import ipywidgets\nipywidgets.VBox([nbgames.BananaMerge(1)])"))
    game = pupil.show("env = gymnasium.make('nbgames/Tetris-v0', render_mode='human')\nenv.reset(seed=1);")
    picture = wait_for_picture(game)
    pupil.run("env.step(env.action_number('hard_drop'))")
    until(lambda: count_differing(picture, painted(game)) > 300, "the environment's step")


def has_saved_no_arcade(pupil):
    """A saved one would hide the teacher's next front page."""
    stored = pupil.page.evaluate("window.jupyterapp.serviceManager.contents.get('arcade.ipynb', {content: true})")
    assert "widget-view" not in json.dumps(stored["content"])


def finishes_the_manuals_spelling_list(pupil):
    pupil.show(RECIPE)
    spell = "for _ in range(30): week.game.status == 'playing' and week.game.act(week.game.hint())"
    pupil.run(spell)
    pupil.page.get_by_role("button", name="Puzzle 2", exact=True).click()
    pupil.until("week.game.status != 'won'")
    pupil.run(f"week.game.resume()\n{spell}")
    pupil.until("week.solved == [0, 1]")


def has_the_teachers_files(pupil):
    for name in ("list.xlsx", "list.docx"):
        assert pupil.value(f"list(nbgames.rules.LettersGame(1, spell={name!r}).to_spell)") == WORDS
    game = pupil.show("w = nbgames.FallingLetters(1, spell='słówka.txt', clock='manual')\nw")
    assert sorted(pupil.value("list(w.snapshot().to_spell)")) == sorted(WORDS)
    assert plays(pupil, game)
    game = pupil.show("from lights import LightsOut\nlights = nbgames.Arcade(LightsOut)\nlights")
    game.locator(".og-grid").click()
    pupil.until("lights.game.snapshot().moves_made == 1")
    trace = "from nbgames.lessons import SearchTrace\ntrace = SearchTrace()\ntrace.visit(LightsOut(1))\ntrace"
    expect(pupil.cell(trace).locator(".nbg-trace img")).to_be_visible()


def write_teachers_files(own):
    own.mkdir()
    (own / unicodedata.normalize("NFD", "słówka.txt")).write_text("\n".join(WORDS).lower(), "cp1250")
    (own / "week 3.txt").write_text("pond\nnest\n")
    (own / "lights.py").write_text(f"import nbgames\n{SOURCES['LightsOut']}", "utf-8")
    book = openpyxl.Workbook()
    for word in WORDS:
        book.active.append([word.lower()])
    book.save(own / "list.xlsx")
    with zipfile.ZipFile(own / "list.docx", "w") as document:
        body = "".join(f"<p><r><t>{word.lower()}</t></r></p>" for word in WORDS)
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        document.writestr("word/document.xml", f'<document xmlns="{space}"><body>{body}</body></document>')


def test_a_pupil_plays_and_scripts_everything_and_comes_back_to_a_newer_site(browser, tmp_path):
    write_teachers_files(own := tmp_path / "my files")
    site = tmp_path / "www" / "7b é" / "games"
    runtime = assemble(Path(folder)) if (folder := os.environ.get("NBGAMES_WASM_PILLOW")) else None
    build(site, "--add", own, *(["--pyodide", runtime] if runtime else []))
    with (
        closing(Host(tmp_path / "www")) as host,
        closing(Pupil(browser, host)) as pupil,
        closing(browser.new_page()) as classmate,  # whose browser has a cache, which a pupil's routes turn off
    ):
        classmate.goto(f"{host.url}/7b é/games/jupyter-lite.json")
        classmate.evaluate("fetch('api/contents/all.json').then(reply => reply.text())")
        pupil.page.add_init_script(NOTE_PERSIST)
        if runtime is None:
            pupil.context.route(f"{PYODIDE_CDN_URL}/*", lambda route: route.continue_())
        pupil.page.goto(f"{host.url}/7b é/games")
        expect(notice := pupil.page.locator(".nbg-site-notice")).to_contain_text("Python is starting")
        pupil.wait_for_arcade()
        expect(notice).to_have_count(0)
        expect(pupil.page.locator(".jp-FileBrowser")).to_be_hidden()
        expect(pupil.game("blockdrop")).to_be_focused()
        assert pupil.page.evaluate("window.wasAskedToPersist")
        plays_all_five(pupil)
        has_saved_no_arcade(pupil)
        downloads_a_replay_and_solves_a_puzzle(pupil)
        left = pupil.value("arcade.game.snapshot().to_json()")
        deals_as_here(pupil)
        runs_agents(pupil)
        keeps_and_shows_replays(pupil)
        reviews_a_lost_game(pupil)
        shows_a_game_in_a_box_and_an_environment(pupil)
        has_the_teachers_files(pupil)
        finishes_the_manuals_spelling_list(pupil)
        shows_no_error(pupil)
        nbformat.validate(json.loads(pupil.page.evaluate(f"{pupil.PANEL}.content.model.toString()")))
        assert pupil.errors + pupil.outside + host.missing == []
        # Were the kernel's requests not seen, the line above would say nothing of them.
        elsewhere = host.url.replace("127.0.0.1", "localhost") + "/"
        pupil.run(f"import js\ntry: await js.fetch({elsewhere!r})\nexcept Exception: pass")
        assert set(pupil.outside) == {elsewhere}
        pupil.outside.clear()

        written = pupil.sources()
        (own / "lights.py").rename(own / "lamps.py")
        build(site, "--add", own)
        if runtime is not None:  # the second visit takes the default route, as far as it can be had here
            asked = stand_in_for_cdn(pupil, runtime)
        pupil.page.on("dialog", lambda dialog: dialog.accept())
        pupil.page.reload()
        pupil.wait_for_arcade()
        wait_for_picture(pupil.game("banana"))
        assert pupil.value("arcade.game.snapshot().to_json()") == left
        expect(pupil.page.get_by_role("button", name="Puzzles")).to_contain_text("1/25")
        assert pupil.sources() == written
        pupil.run(RECIPE)
        assert pupil.value("week.solved") == [0, 1]
        pupil.run("%pip install nbgames")
        shows_no_error(pupil)
        assert pupil.outside + host.missing == []
        assert runtime is None or {"pyodide.asm.wasm", "matplotlib"} <= {name.partition("-")[0] for name in asked}

        pupil.page.goto(f"{host.url}/7b é/games/?path=06-finding-words.ipynb")
        expect(pupil.page.get_by_role("heading", name="6. Finding words")).to_be_visible()
        expect(pupil.page.locator(".jp-NotebookPanel")).to_have_count(1)
        pupil.page.close()

        classmate.goto(f"{host.url}/7b é/games/?path=lights.py")
        expect(classmate.get_by_text('This site has no "lights.py"')).to_be_visible()
        expect(classmate.locator(".jp-DirListing-item", has_text="lamps.py")).to_be_visible()
