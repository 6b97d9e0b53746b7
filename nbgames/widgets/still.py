"""The picture that a notebook keeps of a widget, for when no kernel runs."""

import os
from collections.abc import Sequence
from contextvars import ContextVar
from html import escape
from typing import Any

from nbgames.pictures import data_url
from nbgames.widgets.kernel import current_kernel

_VIEW = "application/vnd.jupyter.widget-view+json"
# A host that has lost a widget's model leaves a line of bare text in its place, which this picture makes needless.
_STYLE = """<style>
.jp-OutputArea-child:has(.nbg-still) + * > .jupyter-widgets:not(:has(*)) { display: none }
</style>"""

_gathered: ContextVar[list[bytes] | None] = ContextVar("gathered", default=None)


def in_batch() -> bool:
    """Whether a program such as nbconvert runs this notebook, so that no page will ever attach."""
    takes_input = getattr(current_kernel(), "_allow_stdin", True)
    return not takes_input and not os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def with_still(
    data: dict[str, Any], still: dict[str, Any], widget_id: str, parts: Sequence[tuple[str, bytes]] = ()
) -> dict[str, Any]:
    """A widget's display data, with the picture and text that show where no kernel runs.

    Hosts and exporters prefer a widget to the picture beside it, even if they then cannot show it. So in a kernel the
    picture is an output of its own, which a live view of the widget `widget_id` hides (static/core/host.js).
    A picture that is made of several has their titles and PNGs as `parts`, which a page can wrap.
    """
    if (gathered := _gathered.get()) is not None:
        gathered += [png for _, png in parts] or [still["image/png"]]
        return data
    if current_kernel() is None:
        return data | still
    from IPython.display import publish_display_data

    if not in_batch():
        body = _row(parts) if parts else _image(still["image/png"], "The game")
        caption = f"A picture of the game{'s' if len(parts) > 1 else ''}: run this cell to play."
        html = f'<div class="nbg-still nbg-still-{widget_id}">{_STYLE}{body}<p>{caption}</p></div>'
        still = still | {"text/html": html}
    elif parts:
        still = still | {"text/html": _row(parts)}
    publish_display_data(still)  # type: ignore[no-untyped-call]
    return data


def stills_of(widget: Any) -> list[bytes]:
    """The PNGs that a widget would leave if it were shown alone. For a plain box, those of the widgets in it."""
    found: list[bytes] = []
    token = _gathered.set(found)
    try:
        if widget.comm is not None and hasattr(widget, "_repr_mimebundle_"):  # not all have one in ipywidgets 7
            widget._repr_mimebundle_()
    finally:
        _gathered.reset(token)
    return found or [png for child in getattr(widget, "children", ()) for png in stills_of(child)]


def box_data(box: Any, panel: Any, **kwargs: Any) -> tuple[dict[str, Any], Any]:
    """The display data and metadata of a box that holds this `Panel`.

    A box of ipywidgets 7 has none, and only an anywidget's tell Colab which widget manager to use.
    """
    data, metadata = panel._repr_mimebundle_(**kwargs)
    return {"text/plain": repr(box), _VIEW: data[_VIEW] | {"model_id": box.model_id}}, metadata


def _image(png: bytes, alt: str) -> str:
    return f'<img src="{data_url(png)}" alt="{alt}" style="max-width: 100%; max-height: 420px; border-radius: 10px">'


def _row(parts: Sequence[tuple[str, bytes]]) -> str:
    """Inline blocks wrap by themselves, also where a host drops most styles, as in a notebook that is not trusted."""
    block = "display: inline-block; vertical-align: bottom; max-width: 100%; margin: 0 12px 8px 0"
    # These two classes keep MathJax 2 and 3 from a title with dollar signs.
    title = '<div class="tex2jax_ignore mathjax_ignore" dir="auto" style="max-width: 300px"><b>{}</b></div>'
    return "".join(
        f'<div style="{block}">{title.format(escape(text)) if text else ""}{_image(png, "A game")}</div>'
        for text, png in parts
    )
