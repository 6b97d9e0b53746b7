import pytest
from playwright.sync_api import sync_playwright

from tests.browser.quality import keep_quality_high
from tests.browser.rig import DRAW_ON_THE_CPU, Lab, Server, launch

pytest.register_assert_rewrite("tests.browser.wells", "tests.browser.hosts.playing")


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with launch(playwright.chromium, *DRAW_ON_THE_CPU) as browser:
        yield keep_quality_high(browser)


@pytest.fixture(scope="session")
def plain_browser(playwright):
    """A browser without WebGL."""
    with launch(playwright.chromium, *DRAW_ON_THE_CPU, "--disable-gpu", "--disable-3d-apis") as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(scope="session")
def _labs():
    """JupyterLab is slow to load, so tests share one page for each kind of device."""
    labs = {}
    yield labs
    for lab in labs.values():
        lab.close()


@pytest.fixture(scope="session")
def _spent():
    """The shared pages whose notebook the next test must not get."""
    return set()


@pytest.fixture
def lab_with(browser, server, _labs, _spent):
    """`lab_with(width=360, has_touch=True, device_scale_factor=2)` is an empty notebook on such a screen.

    Afterwards its console must hold no error, and no request may have left the server.
    """
    used = []

    def get(width=1280, height=860, color_scheme="light", reduced_motion="no-preference", usable=True, **device):
        key = tuple(sorted(device.items()))
        if key not in _labs:
            _labs[key] = Lab(browser, server, width=width, height=height, **device)
        lab = _labs[key]
        lab.page.set_viewport_size({"width": width, "height": height})
        lab.page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        if usable and lab in _spent:
            lab.open()
            _spent.remove(lab)
        used.append(lab)
        return lab

    yield get
    faults = []
    for lab in used:
        if lab not in _spent:
            _spent.add(lab)  # in case the test has left it unable to answer
            lab.clear()
            _spent.remove(lab)
            faults += lab.errors
        faults += lab.outside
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
def spare_lab(lab, _spent):
    """The shared page, with a notebook and a kernel that the test may break or close. Its console is not judged."""
    _spent.add(lab)
    return lab


@pytest.fixture
def unopened_lab(lab_with, _spent):
    """Like `spare_lab`, for a test that begins with `lab.open(...)`, and so needs no notebook before that."""
    _spent.add(lab := lab_with(usable=False))
    return lab


@pytest.fixture
def own_lab(browser, server):
    """A page for one test alone, which may break or close it."""
    lab = Lab(browser, server)
    yield lab
    lab.close()
