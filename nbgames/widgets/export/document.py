"""The HTML file: its pictures, its data, and the script and styles that show them."""

import base64
import html
import json
import zlib
from functools import partial
from string import Template
from typing import Any

from nbgames import pictures, registry
from nbgames.agents.progress import progress_bar
from nbgames.agents.review import Review, review_data
from nbgames.history.gif import SIZE_SAMPLES, spread
from nbgames.history.replay import Replay
from nbgames.pictures.film import Film, cuts, small_png
from nbgames.pictures.sizes import common_size, fitted, fitted_places
from nbgames.rules.game import Game
from nbgames.rules.notes import encodable
from nbgames.running import author
from nbgames.widgets import bundle
from nbgames.widgets.export.part import Part, choose_part
from nbgames.widgets.export.scenes import Scenes, shown_score, standing

SCALE = 2  # pixels to a unit, so that the pictures are sharp on a phone
# The pictures are made coarser if the page would take more than both of these.
BYTES, BYTES_A_MOVE = 1_950_000, 5000

_STYLES = ("core/shell", "core/scrubber", "core/values", "review/chart", "review/verdict", "page/page")


class Html(str):
    """A page's text. A cell that ends with `to_html(path)` would otherwise fill its notebook with megabytes of it."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<HTML text of {len(self.encode()) / 1000:,.0f} kB>"


def to_html(replay: Replay, review: Review | None, start: int = 0, stop: int | None = None) -> str:
    """The page of `replay.moves[start:stop]`, with its review unless that is `None`."""
    part = choose_part(replay, start, stop)
    film, data = _filmed(replay, review, part)
    last = replay[part.positions[-1]]
    still = author.muted(type(last), partial(pictures.uncovered, last))
    title = registry.find(type(last)).title
    words = {"title": title, "kind": "Replay" if review is None else "Review", "summary": _summary(replay, part, last)}
    fill = partial(
        Template(bundle.source("page/page.html")).substitute,
        {name: html.escape(encodable(text)) for name, text in words.items()},
        styles="\n".join(bundle.source(f"{name}.css") for name in _STYLES),
        script=bundle.script("page/page.js"),
        still=pictures.data_url(small_png(still)),
        # As base64, nothing that a user wrote can be taken for markup.
        data=_base64(zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9)),
    )
    room = max(BYTES, BYTES_A_MOVE * len(part.moves)) - len(fill(sheets="").encode())
    return Html(fill(sheets=" ".join(map(_base64, film.sheets(room * 3 // 4)))))


def _filmed(replay: Replay, review: Review | None, part: Part) -> tuple[Film, dict[str, Any]]:
    """The pictures, and all else as the `PageData` of static/page/types.js."""
    first, scenes = replay[part.positions[0]], Scenes(replay, review)
    begun = dict(zip(part.starts, part.moves, strict=True))

    def new_film() -> Film:
        samples = (pictures.draw(replay[each], (), False, SCALE) for each in spread(part.positions, SIZE_SAMPLES))
        return Film(*cuts(common_size(samples), pictures.places(first).values(), SCALE))

    def take(position: int) -> dict[str, Any]:
        game = replay[position]
        picture, size = pictures.draw(game, (), False, SCALE), (film.columns[-1], film.rows[-1])
        film.add(fitted(picture, size))
        if position not in begun:
            return scenes.between_moves(position, game)
        places = fitted_places(pictures.places(game), picture, size, SCALE)
        return scenes.before_move(begun[position], position, game, places)

    film = author.muted(type(first), new_film)
    with progress_bar(len(part.positions), "Page", unit="picture", items=part.positions) as positions:
        described = [author.muted(type(first), partial(take, position)) for position in positions]
    return film, {
        "film": {
            "scale": SCALE,
            "columns": film.columns,
            "rows": film.rows,
            "side": film.side,
            "perSheet": film.per_sheet,
            "frames": film.frames,
        },
        "boxes": list(scenes.boxes),
        "styles": list(scenes.styles),
        "scenes": described,
        "starts": [index for index, position in enumerate(part.positions) if position in begun],
        "skipped": part.moves.start,
        "review": None if review is None else review_data(review, part.moves),
    }


def _summary(replay: Replay, part: Part, last: Game) -> str:
    count, moves = len(replay.moves), part.moves
    shown = f"{count:,} move{'' if count == 1 else 's'}"
    if len(moves) < count:
        shown = f"Moves {moves.start + 1:,} to {moves.stop:,} of {count:,}"
    score = shown_score(last)
    return " · ".join(filter(None, [shown, score and f"Score {score}", standing(last)]))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
