import pytest

from tests.browser.accidents.player import Mirror
from tests.browser.rig import Lab


@pytest.fixture(scope="session")
def mirror(browser, server):
    lab = Lab(browser, server)
    yield Mirror(lab)
    lab.close()


@pytest.fixture
def open_lab(browser, server):
    """`open_lab(...)` takes `Lab`'s options, and is a notebook that one test may break."""
    labs = []

    def make(**options):
        labs.append(Lab(browser, server, **options))
        return labs[-1]

    yield make
    for lab in labs:
        lab.close()
