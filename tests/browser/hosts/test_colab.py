"""What can be tried of Colab without it: a kernel with its libraries, and a page that makes models on demand."""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpec

from nbgames.registry import GAMES
from tests.browser.accidents.player import MANUAL, make
from tests.browser.bananas import Bananas
from tests.browser.rig import PATIENCE, until
from tools.environment import ROOT, ceilings

pytestmark = pytest.mark.slow

COLABS = Path(__file__).with_name("colab.txt")
VIEW = "application/vnd.jupyter.widget-view+json"
# As much of Colab's own package as anywidget uses.
GOOGLE_COLAB = """
import sys, types
output = types.SimpleNamespace(_widgets=types.SimpleNamespace(_installed_url=None))
output.enable_custom_widget_manager = lambda: setattr(output._widgets, "_installed_url", "manager.js")
sys.modules.update({"google.colab": types.SimpleNamespace(output=output), "google.colab.output": output})
import nbgames
from nbgames import lessons, puzzles, rules
"""
BESIDE_THE_GAMES = """
import pathlib, gymnasium, openpyxl
book = openpyxl.Workbook()
book.active.append(["horse"])
book.save("list.xlsx")
assert "HORSE" in rules.read_words(pathlib.Path("list.xlsx"))
env = gymnasium.make("nbgames.envs:nbgames/Tetris-v0")
env.reset(seed=1)
assert env.step(0)[0] in env.observation_space
"""
ON_SCREEN = {"onScreen": True, "width": 900, "height": 600, "ratio": 1, "flat": False, "reducedMotion": False}


def uv(*arguments):
    return subprocess.run([sys.executable, "-m", "uv", "-q", *arguments], check=True, stdout=subprocess.PIPE).stdout


class Client:
    """A front end with no page: it runs cells, keeps each widget's state, and sends what a view would."""

    def __init__(self, client):
        self.client, self.states, self.custom, self.outputs = client, {}, [], []

    def until(self, condition):
        deadline = time.monotonic() + 3 * PATIENCE
        while not condition():
            self._take(self.client.get_iopub_msg(timeout=max(0, deadline - time.monotonic())))

    def _take(self, message):
        kind, content = message["msg_type"], message["content"]
        assert kind != "error", "\n".join(content["traceback"])
        assert content.get("name") != "stderr", content["text"]
        if kind in ("display_data", "execute_result"):
            self.outputs.append(content)
        elif kind in ("comm_open", "comm_msg") and "state" in content["data"]:
            self.states.setdefault(content["comm_id"], {}).update(content["data"]["state"])
        elif kind == "comm_msg":
            self.custom.append((content["comm_id"], content["data"].get("content"), message["buffers"]))
        elif content.get("execution_state") == "idle":
            self.ended = message["parent_header"].get("msg_id")

    def _finish(self, request):
        self.ended = None
        self.until(lambda: self.ended == request)

    def run(self, code):
        self.outputs.clear()
        self._finish(self.client.execute(code, allow_stdin=True))

    def show(self, code):
        """Run a cell that must give a picture to keep, and a widget for Colab's custom manager. Returns its id."""
        self.run(code)
        still, widget = self.outputs
        assert "image/png" in still["data"]
        assert widget["metadata"][VIEW]["colab"] == {"custom_widget_manager": {"url": "manager.js"}}
        return widget["data"][VIEW]["model_id"]

    def send(self, widget, content):
        message = self.client.session.msg(
            "comm_msg", {"comm_id": widget, "data": {"method": "custom", "content": content}}
        )
        self.client.shell_channel.send(message)
        self._finish(message["header"]["msg_id"])

    def tell(self, game, kind, **details):
        self.send(game, {"type": kind, "page": "p", "view": "v", "n": 1, "at": 1000 * time.monotonic(), **details})

    def frame(self, game):
        frame = json.loads(self.states[game]["_frame"])
        assert frame["error"] is None
        return frame

    def children(self, box):
        return [child.removeprefix("IPY_MODEL_") for child in self.states[box]["children"]]


def versions(requirements):
    lines = [re.split("==| @ ", line) for line in requirements.splitlines() if not line.startswith("#")]
    return dict(lines)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """That of an environment with Colab's versions, into which nbgames has then been installed."""
    folder = tmp_path_factory.mktemp("colab")
    (limits := folder / "ceilings.txt").write_text(ceilings())
    uv("venv", "--python", sys.executable, folder / "env")
    uv("pip", "install", "--python", folder / "env", "--no-deps", "--requirement", COLABS)
    uv("pip", "install", "--python", folder / "env", "--constraint", limits, f"{ROOT}[agents]")
    return folder / "env" / Path(sys.executable).relative_to(sys.prefix)


@pytest.fixture(scope="module")
def colab(python, tmp_path_factory):
    manager = KernelManager()
    manager._kernel_spec = KernelSpec(argv=[str(python), "-I", "-m", "ipykernel_launcher", "-f", "{connection_file}"])
    manager.start_kernel(cwd=tmp_path_factory.mktemp("content"))
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(3 * PATIENCE)
        colab = Client(client)
        colab.run(GOOGLE_COLAB)
        yield colab
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_installing_upgrades_only_anywidget_and_chardet(python):
    before, after = versions(COLABS.read_text()), versions(uv("pip", "freeze", "--python", python).decode())
    assert {name for name in before if after[name] != before[name]} == {"anywidget", "chardet"}
    lacking = {"cobble", "ipycanvas", "ipydatawidgets", "jedi", "mammoth", "nbgames", "overrides", "pythreejs"}
    lacking.add("pettingzoo")
    assert after.keys() - before.keys() <= lacking, f"if Colab has a new one, add its version to {COLABS.name}"


def test_word_lists_and_environments_work_with_its_libraries(colab):
    colab.run(BESIDE_THE_GAMES)


def test_all_five_show_and_play_with_front_ends_that_are_on_npm(colab):
    for name in GAMES:
        game = colab.show(f"w = {make(name, MANUAL)}\nw")
        board = colab.states[game]["board"]
        colab.tell(game, "view", first=True, **ON_SCREEN)
        for action in {"banana": ["piece_1", "place"], "mahjong": ["right", "pick"]}.get(name, ["hard_drop"]):
            colab.tell(game, "press", action=action, moves=0, seenFor=60_000)
        colab.until(lambda game=game: colab.frame(game)["moves"] == 1)
        assert colab.states[game]["board"] != board
        colab.run("w.close()")
    canvases = {name: state for name, state in colab.states.items() if state.get("_model_module") == "ipycanvas"}
    drawn_on = {name for name, _, buffers in colab.custom if buffers} & canvases.keys()
    assert len(drawn_on) == 2
    for state in canvases.values():  # also the widget that ipycanvas opens for itself, which VS Code sees first
        assert state["_model_module_version"] == "0"
        assert state["_view_name"] is None or state["_view_module_version"] == "0"


def test_the_clock_runs_an_agent_plays_and_the_replay_has_its_slider(colab):
    game = colab.show("w = nbgames.Tetris(7, level=10)\nw")

    def moves():
        colab.tell(game, "view", **ON_SCREEN)  # the heartbeat, without which the clock stops
        return colab.frame(game)["moves"]

    colab.tell(game, "view", first=True, **ON_SCREEN)
    colab.tell(game, "focus")
    landed = until(moves, "a piece that gravity has landed")
    colab.run("w.autoplay(moves_per_second=50)")
    until(lambda: moves() > landed + 1, "the agent's moves")
    assert colab.frame(game)["autoplay"]
    replay = colab.show("w.stop_autoplay(); w.pause()\nreplay = w.replay()\nreplay")
    colab.tell(replay, "seek", position=2)
    colab.until(lambda: colab.frame(replay)["replay"]["position"] == 2)


@pytest.mark.parametrize(
    ("code", "click"),
    [
        ("nbgames.Arcade('letters')", {"do": "game", "name": "banana"}),
        ("nbgames.Puzzles([puzzles.generate(f'{name}-1-1') for name in ('letters', 'banana')])", {"do": "next"}),
    ],
    ids=["arcade", "puzzles"],
)
def test_a_header_changes_the_game_under_it(colab, code, click):
    box = colab.show(code)
    header, first = colab.children(box)
    colab.send(header, click)
    assert [colab.frame(game)["game"] for game in (first, colab.children(box)[1])] == ["letters", "banana"]


def test_a_trace_sends_its_pictures_and_a_stepper_steps(colab):
    trace = colab.show("trace = lessons.SearchTrace()\ntrace.visit(rules.TetrisGame(1), None)\ntrace")
    colab.tell(trace, "picture", number=1)
    sender, _, [picture] = colab.custom[-1]
    assert (sender, bytes(picture[:4])) == (trace, b"\x89PNG")
    colab.show("nbgames.side_by_side({'A search': trace})")

    colab.run("lessons.stepper([1, 2], lambda seed: (rules.TetrisGame(seed), f'seed {seed}'))")
    _, _, forward, _, caption, _ = colab.children(colab.outputs[-1]["data"][VIEW]["model_id"])
    colab.send(forward, {"event": "click"})
    assert colab.states[caption]["value"] == "seed 2"


HOLD_CANVASES = """
import anywidget
class Hold(anywidget.AnyWidget):
    _esm = '''export default {render({model: {widget_manager: manager}}) {
        const create = manager.create_view.bind(manager), held = new Promise(done => { window.release = done; });
        held.then(() => delete manager.create_view);
        manager.create_view = async (model, options) => {
            if (model.get("_model_module") === "ipycanvas") await held;
            return create(model, options);
        };
    }}'''
Hold()
"""
DEAF_CANVASES = """
import nbgames
w = nbgames.BananaMerge(1, board="a12 . . . . . .")
deaf = [w._renderer.canvases._manager, *sum(w._renderer.canvases.canvases.values(), [])]
for model in deaf:
    model._send = lambda message, buffers=None: None
w
"""


def test_a_canvas_that_has_missed_its_size_and_its_first_batches_is_drawn_again(lab):
    lab.cell(HOLD_CANVASES)
    lab.page.wait_for_function("'release' in window")
    try:
        lab.cell(DEAF_CANVASES)
        lab.until("w._renderer._reports")
        lab.run("for model in deaf: del model._send")
    finally:
        lab.page.evaluate("release(), delete window.release")
    Bananas(lab, lab.game()).shows({(9, 0): "a"})
