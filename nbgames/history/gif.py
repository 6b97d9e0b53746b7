"""Positions as an animated GIF."""

import io
from collections.abc import Callable, Iterable, Sequence

from PIL import Image

from nbgames import registry
from nbgames.history.notes import note_at
from nbgames.history.record import Record
from nbgames.rules.notes import Note

TIMELINE = "#5aa9ff"
LONG = 100  # frames; from here on the wait is long enough for a progress bar
LAST_FRAME_MS = 2000
SIZE_SAMPLES = 3  # pictures that decide the size of all; a larger one between them is shrunk
_PALETTE_SAMPLES = 8


def spread(items: Sequence[int], most: int) -> Sequence[int]:
    """At most `most` of the items, evenly apart, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]


def of_record(record: Record, positions: Sequence[int], frame_ms: int, progress: bool) -> bytes:
    """A GIF of these positions, each with the marks of the decision made there, and with its note below."""
    notes = {position: note_at(record, position) or Note("") for position in positions}
    samples = [record.position(position).to_image() for position in spread(positions, SIZE_SAMPLES)]
    captions = registry.load(registry.TO_CAPTIONS)([note.text for note in notes.values()], samples)

    def picture(position: int) -> Image.Image:
        note = notes[position]
        image: Image.Image = captions.under(record.position(position).to_image(note.marks or None), note.text)
        return image

    return animate(picture, positions, frame_ms, progress, _with_new_colors(notes.values()))


def _with_new_colors(notes: Iterable[Note]) -> Sequence[int]:
    """The numbers of a few notes whose marks bring a new colour. The first with words counts too, for their ink."""
    first: dict[str, int] = {}
    for number, note in enumerate(notes):
        for color in [mark.color for mark in note.marks] + (["ink"] if note.text.strip() else []):
            first.setdefault(color, number)
    return spread(sorted(set(first.values())), _PALETTE_SAMPLES)


def animate(
    picture: Callable[[int], Image.Image],
    positions: Sequence[int],
    frame_ms: int,
    progress: bool,
    colorful: Sequence[int] = (),
) -> bytes:
    """A looping GIF of `picture(position)` for each position, with a line along the bottom that shows how far it is.

    `colorful` are the numbers of frames with colours that the others may lack.
    """

    def frame(number: int) -> Image.Image:
        image = picture(positions[number])
        if number:
            width, height = image.size
            image.paste(TIMELINE, (0, height - 4, width * number // (len(positions) - 1), height))
        return image

    numbers = range(len(positions))
    palette = _palette([frame(number) for number in (*spread(numbers, _PALETTE_SAMPLES), *colorful)])
    frames = (frame(n).quantize(palette=palette, dither=Image.Dither.NONE) for n in _counted(numbers, progress))
    durations = [frame_ms] * (len(positions) - 1) + [max(frame_ms, LAST_FRAME_MS)]
    buffer = io.BytesIO()
    first = next(frames)
    first.save(buffer, "GIF", save_all=True, append_images=frames, duration=durations, loop=0, optimize=False)
    return buffer.getvalue()


def _palette(samples: list[Image.Image]) -> Image.Image:
    """One set of colours for all frames, since a set for each makes them flicker."""
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, height * number))
    return sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)


def _counted(numbers: range, progress: bool) -> Iterable[int]:
    if not progress:
        return numbers
    from tqdm.auto import tqdm

    bar: Iterable[int] = tqdm(numbers, desc="GIF", unit="frame")
    return bar
