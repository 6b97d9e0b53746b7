import pytest
from playwright.sync_api import sync_playwright

from tests.browser.rig import Lab, Server, launch

pytest.register_assert_rewrite("tests.browser.wells", "tests.browser.hosts.playing")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright.chromium) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(scope="session")
def _labs(browser, server):
    """Notebooks are slow to open, so tests that want the same kind of screen share one."""
    labs = {}

    def get(**screen):
        key = tuple(sorted(screen.items()))
        if key not in labs:
            labs[key] = Lab(browser, server, **screen)
        return labs[key]

    yield get
    for lab in labs.values():
        lab.close()


@pytest.fixture
def lab_with(_labs):
    """`lab_with(width=360, has_touch=True, device_scale_factor=2)` is an empty notebook on such a screen.

    Afterwards its console must hold no error, and no request may have left the server.
    """
    used = []

    def get(**screen):
        used.append(_labs(**screen))
        return used[-1]

    yield get
    faults = []
    for lab in used:
        lab.clear()
        faults += lab.errors + lab.outside
        lab.errors.clear()
        lab.outside.clear()
    assert faults == []


@pytest.fixture
def lab(lab_with):
    return lab_with()


@pytest.fixture
def phone(lab_with):
    return lab_with(width=360, height=740, has_touch=True, device_scale_factor=2)


@pytest.fixture
def own_lab(browser, server):
    """A notebook for one test alone, which may reload, restart or break it."""
    lab = Lab(browser, server)
    yield lab
    lab.close()
