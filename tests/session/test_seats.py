"""A session, played by each kind of controller and as a puzzle."""

from nbgames import Replay
from nbgames.rules import TetrisGame
from nbgames.session.autoplay import Autoplay
from nbgames.session.playback import Playback
from nbgames.session.puzzle import PuzzleMode
from tests.own_games import Snake
from tests.session.plain import PlainSession


def lend(session, agent):
    session.change(Autoplay(session, agent, 1, peek=False).start)


def test_a_persons_move_is_one_change():
    session = PlainSession(TetrisGame(1))
    session.change(lambda: session.press("hard_drop"), "player")
    assert (session.game.moves_made, session.sources) == (1, ["player"])


def test_an_agent_has_the_seat_until_the_person_takes_it_back():
    session = PlainSession(TetrisGame(1))
    lend(session, lambda game: game.placements()[0])
    session.wait(1990)
    assert (session.game.moves_made, session.controller.is_agent) == (2, True)
    session.change(lambda: session.press("left"), "player")
    session.wait(3000)
    assert (session.game.moves_made, session.controller) == (2, session.seats.owner)


def test_an_agents_turn_in_a_game_with_ticks_is_a_move_and_one_tick():
    session, twin = PlainSession(Snake(1)), Snake(1)
    lend(session, lambda game: "down")
    session.wait(1500)
    for _ in range(2):
        twin.act("down")
        twin.advance(twin.due_in)
    assert session.game == twin


def test_a_replay_moves_only_when_it_is_told_to():
    replay = Replay(Snake(1), ["down", "right"])
    playback = Playback(replay)
    session = PlainSession(replay[0], owner=playback)
    session.wait(1000)
    assert session.game == replay[0]
    session.change(lambda: playback.seek(session, 2))
    assert (session.game, session.controller.takes_input) == (replay[2], False)


def test_nothing_falls_in_a_timeless_puzzle():
    timed, timeless = (PlainSession(TetrisGame(1), puzzle=PuzzleMode(timeless=each)) for each in (False, True))
    timed.wait(3000)
    timeless.wait(3000)
    assert timeless.game == TetrisGame(1) != timed.game
