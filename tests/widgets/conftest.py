import pytest

from tests.games import new_widget


@pytest.fixture
def make():
    """`make(name, ...)` is a widget with seed 7 that is closed after the test."""
    made = []

    def make(name, seed=7, **options):
        made.append(new_widget(name, seed, **options))
        return made[-1]

    yield make
    for widget in made:
        widget.close()


@pytest.fixture
def opened():
    """`opened(Arcade, ...)` is closed after the test."""
    stands = []

    def opened(kind, *arguments, **options):
        stands.append(kind(*arguments, **options))
        return stands[-1]

    yield opened
    for stand in stands:
        stand.close()
