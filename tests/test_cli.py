"""The `nbgames` command."""

import pytest
from jupyterlab.labapp import LabApp

import nbgames
from nbgames import cli


@pytest.fixture
def launched(monkeypatch, tmp_path):
    """The options that JupyterLab would have been started with."""
    options = []
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    monkeypatch.chdir(tmp_path)
    return options


def test_it_copies_the_notebooks_and_opens_the_arcade_with_jupyters_own_defaults(launched, tmp_path):
    cli.main([])
    folder = tmp_path / "nbgames-notebooks"
    assert len(list(folder.glob("*.ipynb"))) == 8
    assert launched == [f"--ServerApp.root_dir={folder}", "--LabApp.default_url=/lab/tree/arcade.ipynb"]


def test_it_never_copies_over_a_file(launched, tmp_path):
    (tmp_path / "arcade.ipynb").write_text("mine")
    cli.main(["."])
    assert (tmp_path / "arcade.ipynb").read_text() == "mine"


@pytest.mark.parametrize(
    "words", ["class --port 9000 --no-browser", "--port 9000 --no-browser class", "--port 9000 class --no-browser"]
)
def test_other_options_go_to_jupyterlab_wherever_the_folder_stands(launched, tmp_path, words):
    cli.main(words.split())
    assert launched[0] == f"--ServerApp.root_dir={tmp_path / 'class'}"
    assert launched[2:] == ["--port", "9000", "--no-browser"]


@pytest.mark.parametrize(("option", "words"), [("--version", f"nbgames {nbgames.__version__}"), ("--help", "[folder]")])
def test_help_and_version_write_nothing(launched, tmp_path, capsys, option, words):
    with pytest.raises(SystemExit, match="0"):
        cli.main([option])
    assert words in capsys.readouterr().out
    assert (launched, list(tmp_path.iterdir())) == ([], [])


def test_a_folder_that_cannot_be_made_is_named(launched, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(SystemExit, match=r"cannot put the notebooks in .*taken"):
        cli.main(["taken"])
