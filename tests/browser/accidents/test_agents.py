"""Agents that would cost the user the kernel, in a real one."""

import pytest
from playwright.sync_api import expect

from tests.browser.accidents.player import plays

pytestmark = pytest.mark.slow

LOOPS = """
loops, looping = True, False
def agent(game):
    global looping
    try:
        while loops and game.moves_made >= 2:
            looping = True
    finally:
        looping = False
    return game.legal_actions()[0]
w = nbgames.BananaMerge(3)
w.autoplay(agent, 20)
w
"""
SLOW = """
import time
def agent(game):
    print("thinking about move", game.moves_made)
    time.sleep(2)
    move = agents.best("banana")(game)
    return agents.Decision(move, f"<b>Move</b> {game.moves_made} $x$", game.target(move))
slow, w = nbgames.BananaMerge(3), nbgames.FallingLetters(3)
slow.autoplay(agent)
import ipywidgets as ip
ip.HBox([ip.VBox([each], layout={"width": "49%"}) for each in (slow, w)])
"""


def test_a_loop_leaves_the_kernel_free_and_can_be_stopped(lab):
    game = lab.show(LOOPS)
    expect(game.locator(".nbg-bar")).to_contain_text("The agent is thinking")
    before = lab.value("w.snapshot().to_json()")
    assert lab.value("looping, w.snapshot().moves_made") == (True, 2)
    game.get_by_role("button", name="Stop the agent").click()
    lab.until("not looping")
    expect(game.locator(".nbg-stop")).to_be_hidden()

    lab.run("w.autoplay(agent)")
    lab.until("looping")
    lab.run("w.stop_autoplay()")
    lab.until("not looping")
    assert lab.value("w.snapshot().to_json(), w.error") == (before, None)

    lab.run("w.autoplay(agent, 1000)")
    lab.until("looping")
    lab.run("loops = False")  # it shares the notebook's variables
    lab.until("w.status == 'lost'")


def test_an_exit_is_shown_in_the_red_box(lab):
    game = lab.show("import sys\nw = nbgames.BananaMerge(3)\nw.autoplay(lambda game: sys.exit('no move'))\nw")
    expect(game.get_by_role("alert").first).to_contain_text("exit('no move') would end Python")
    assert lab.value("type(w.error).__name__") == "ExitError"


def test_the_notebooks_own_exit_ends_only_the_agent(lab):
    lab.show("async def waits(game):\n    quit()\nplayers = [lambda game: exit(), waits]\n(w := nbgames.Tetris(3))")
    for index in range(2):
        lab.run(f"w.autoplay(players[{index}]); await w.finished()")
        assert lab.value("type(w.error).__name__") == "ExitError"
    for options in ("", "move_timeout=20"):
        lab.run(f"table = agents.evaluate(players, 'banana', [0], on_error='forfeit', {options})")
        assert lab.value("[result.outcomes[0].error[:16] for result in table.values()]") == ["ExitError: exit("] * 2


def test_a_slow_agents_notes_show_while_another_game_is_played_by_hand(lab):
    by_hand = lab.show(SLOW)
    slow = lab.game("banana")
    expect(slow.locator(".nbg-bar")).to_contain_text("The agent is thinking")
    assert plays(lab, by_hand)
    expect(slow.locator(".nbg-agent-note")).to_contain_text("<b>Move</b> 1 $x$")
    expect(slow.locator(".nbg-agent-printed")).to_contain_text("thinking about move 0\nthinking about move 1")
    assert plays(lab, by_hand)
    # A cell runs in the middle of a sleep, and the move that the agent was pondering is dropped.
    lab.until("slow._session.controller.thinks_since")
    lab.run("slow.board = ''; question, made = slow._session.controller.question, slow.snapshot().moves_made")
    lab.until("slow._session.controller.question not in (question, None)")
    assert lab.value("slow.snapshot().moves_made - made, slow.error") == (0, None)


def test_an_async_agent_plays_while_a_cell_awaits_it(lab):
    game = lab.show("w = nbgames.BananaMerge(3)\nw")
    lab.run(
        "import asyncio\n"
        "async def agent(game):\n"
        "    await asyncio.sleep(0.01)\n"
        "    return agents.Decision(game.legal_actions()[0], 'the first')\n"
        "w.autoplay(agent, 100)\n"
        "await w.finished()\n"
        "assert [w.score] == agents.evaluate(agent, 'banana', [3]).scores"
    )
    expect(game.locator(".nbg-agent-note")).to_have_text("the first")
