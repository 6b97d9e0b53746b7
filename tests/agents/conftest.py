import pytest

from nbgames.agents import general


@pytest.fixture
def hasty_general_player(monkeypatch):
    """For a test that compares two ways of asking it, to which its strength makes no difference."""
    monkeypatch.setattr(general, "PUZZLE", general.Effort(10, 20))
    monkeypatch.setattr(general, "OTHER", general.Effort(10, 0))
    monkeypatch.setattr(general, "TURNS", 30)
