"""Pictures side by side, a slider through a search, and a progress bar."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PIL import Image

from nbgames.agents.progress import progress_bar
from nbgames.pictures import png, uncovered
from nbgames.pictures.gallery import in_rows
from nbgames.rules.arguments import at_most
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.game import Game

T = TypeVar("T")

_MOST_PICTURES = 8
_MOST_STEPS = 1_000_000
_OWN_ROW = {"width": "100%", "max_height": "400px", "object_fit": "scale-down", "object_position": "left top"}


def gallery(pictures: Mapping[Any, Game | Image.Image]) -> Image.Image:
    """One picture of up to eight side by side, from a dict of captions to rules games or their `to_image()`."""
    if not isinstance(pictures, Mapping):
        raise TypeError(f"gallery takes a dict from captions to games or pictures, not {short_repr(pictures)}")
    require_int(len(pictures), "the number of pictures", 1, _MOST_PICTURES)
    images = [each.to_image() if isinstance(each, Game) else each for each in pictures.values()]
    for caption, image in zip(pictures, images, strict=True):
        if not isinstance(image, Image.Image):
            raise TypeError(f"{short_repr(caption)} needs a rules game or a picture, not {short_repr(image)}")
    return in_rows(list(zip(map(str, pictures), images, strict=True)), _MOST_PICTURES)


def _picture_and_text(shown: Any) -> tuple[Image.Image | None, str]:
    parts = shown if isinstance(shown, tuple | list) and len(shown) == 2 else (shown, None)
    for picture, text in (parts, parts[::-1]):
        if isinstance(picture, Game | Image.Image):
            return uncovered(picture) if isinstance(picture, Game) else picture, "" if text is None else str(text)
    return None, str(shown or "")


def stepper(steps: Iterable[T], show: Callable[[T], Any]) -> Any:
    """A widget with a play button, Back, Next and a slider, which goes through `steps`.

    Args:
        steps: One to a million of anything, such as the positions of a search.
        show: Called with the chosen step, and at once with the first. What it returns is shown: text, a Pillow
            image, a rules game as its picture with no end card, or a pair of a picture and a text.
    """
    import ipywidgets

    from nbgames.widgets.panel import Caption

    listed = at_most(_MOST_STEPS, steps, "steps")
    if not listed:
        raise ValueError("there are no steps to go through; give at least one")
    slider = ipywidgets.IntSlider(max=len(listed) - 1, description="step", style={"description_width": "initial"})
    play = ipywidgets.Play(max=slider.max, interval=900, show_repeat=False)
    ipywidgets.link((play, "value"), (slider, "value"))
    back, forward = (ipywidgets.Button(description=text, layout={"width": "70px"}) for text in ("Back", "Next"))
    back.on_click(lambda _: setattr(slider, "value", slider.value - 1))
    forward.on_click(lambda _: setattr(slider, "value", slider.value + 1))
    caption = Caption()

    controls = (play, back, forward, slider, caption)
    box = ipywidgets.HBox(controls, layout={"flex_flow": "row wrap"})
    image = ipywidgets.Image(layout=_OWN_ROW)

    def follow(_: object = None) -> None:
        picture, caption.value = _picture_and_text(show(listed[slider.value]))
        if picture is not None:
            image.value = png(picture.convert("RGBA"))
        box.children = controls if picture is None else (*controls, image)

    slider.observe(follow, "value")
    follow()
    return box


def progress(items: Iterable[T], title: str = "", total: int | None = None) -> Iterable[T]:
    """The same items, with a progress bar that appears after a second. A generator needs its `total` told."""
    counted: Iterable[T] = progress_bar(total, title, unit="it", items=items)
    return counted
