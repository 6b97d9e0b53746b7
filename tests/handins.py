"""Writing a class's hand-ins."""

import json
from textwrap import dedent

FIRST = "def agent(game):\n    return game.legal_actions()[0]\n"


def notebook(*cells):
    """A notebook's text. A cell that starts with `#md` is one of text."""
    listed = [
        {"cell_type": "markdown" if cell.startswith("#md") else "code", "source": dedent(cell).splitlines(True)}
        for cell in cells
    ]
    return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, ensure_ascii=False)


def hand_in(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
