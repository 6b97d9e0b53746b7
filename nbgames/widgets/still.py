"""The picture that a notebook keeps of a widget, for when no kernel runs."""

import os
from typing import Any

from nbgames.pictures import data_url
from nbgames.widgets.kernel import current_kernel

# A host that has lost a widget's model leaves a line of bare text in its place, which this picture makes needless.
_STYLE = """<style>
.jp-OutputArea-child:has(.nbg-still) + * > .jupyter-widgets:not(:has(*)) { display: none }
</style>"""


def in_batch() -> bool:
    """Whether a program such as nbconvert runs this notebook, so that no page will ever attach."""
    takes_input = getattr(current_kernel(), "_allow_stdin", True)
    return not takes_input and not os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def with_still(data: dict[str, Any], still: dict[str, Any], widget_id: str) -> dict[str, Any]:
    """A widget's display data, with the picture and text that show where no kernel runs.

    Hosts and exporters prefer a widget to the picture beside it, even if they then cannot show it. So in a kernel the
    picture is an output of its own, which a live view of the widget `widget_id` hides (static/core/host.js).
    """
    if current_kernel() is None:
        return data | still
    from IPython.display import publish_display_data

    if not in_batch():
        still = still | {"text/html": _captioned(still, widget_id)}
    publish_display_data(still)  # type: ignore[no-untyped-call]
    return data


def _captioned(still: dict[str, Any], widget_id: str) -> str:
    source = data_url(still["image/png"])
    return (
        f'<div class="nbg-still nbg-still-{widget_id}">{_STYLE}'
        f'<img src="{source}" alt="The game" style="max-width: 100%; max-height: 420px; border-radius: 10px">'
        "<p>A picture of the game: run this cell to play.</p></div>"
    )
