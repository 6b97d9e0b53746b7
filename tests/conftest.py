import asyncio
import gc

import pytest
from hypothesis import HealthCheck, settings

from nbgames.agents import general
from nbgames.history import deals

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow suites")
    parser.addoption("--sb3", action="store_true", help="also run the tests that need Stable-Baselines3")


def pytest_configure():
    gc.set_threshold(20_000)  # with Python's own, collecting garbage takes a sixth of the tests' time


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # so that no later collection goes through all the modules and tests again


def pytest_ignore_collect(collection_path, config):
    return True if collection_path.name == "test_sb3.py" and not config.getoption("--sb3") else None


def pytest_collection_modifyitems(config, items):
    # The site's test takes minutes. If it came late, the other worker would stand idle meanwhile.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/browser/site/"))
    if not config.getoption("--all"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def _no_deal_is_given_away():
    deals.downloaded.clear()


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    """The general player's full search of Lights Out takes seconds. `monkeypatch.undo()` brings it back."""
    monkeypatch.setattr(general, "PUZZLE", general.Effort(200, 500))
    monkeypatch.setattr(general, "TURNS", 300)


@pytest.fixture(autouse=True)
def _no_loop_without_a_browser(request):
    """Once started, Playwright's loop counts as running in this thread. A widget would put its timer on it."""
    loop = asyncio._get_running_loop()
    if loop is None or "playwright" in request.fixturenames:
        yield
        return
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)


_sudokus = {}


@pytest.fixture(autouse=True)
def _each_sudoku_is_dealt_once(request, monkeypatch):
    """A deal takes longer than most of the contract's tests. Sudoku's own tests deal afresh."""
    if "classics.Sudoku" not in request.node.name:
        return
    from nbgames.classics import Sudoku

    def deal(game, afresh=Sudoku.deal):
        if (chance := game._engine_rng.state) not in _sudokus:
            _sudokus[chance] = afresh(game), game._engine_rng
        digits, game._engine_rng = _sudokus[chance]
        return dict(digits)

    monkeypatch.setattr(Sudoku, "deal", deal)
