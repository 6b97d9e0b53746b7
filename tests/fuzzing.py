"""Ways to damage a text or a JSON document, for the tests of the readers."""

import json

from hypothesis import strategies as st

ODD_VALUES = [None, True, -1, 0, 1, 3, 19, 10**30, 0.5, float("nan"), "", "I", "x", "\ud800", [], [[]], [0, 0], {}]
MISSING = object()

any_json = st.recursive(
    st.sampled_from(ODD_VALUES) | st.integers() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=10) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=12,
)


@st.composite
def damaged_text(draw, text):
    """The text with a few stretches lost or replaced."""
    noise = st.text(st.sampled_from(sorted(set(text + '*/#,;"\t\n\0ß²İ\u0301'))) | st.characters(), max_size=3)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(noise) + text[start + draw(st.integers(0, 3)) :]
    return text


def paths(value, path=()):
    """The way to each value in a document. Of a long list, only the ends."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    if isinstance(value, list) and len(value) > 8:
        keys = [0, len(value) - 1]
    for key in keys:
        yield (*path, key)
        yield from paths(value[key], (*path, key))


def replaced(text, path, value):
    """The JSON text with the value at `path` replaced, or taken out if `value` is `MISSING`."""
    parent = document = json.loads(text)
    for key in path[:-1]:
        parent = parent[key]
    if value is MISSING:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return json.dumps(document)


def damaged_document(text):
    """The JSON text with one value replaced, or damaged as text."""
    places = st.sampled_from(list(paths(json.loads(text))))
    return st.builds(replaced, st.just(text), places, any_json | st.just(MISSING)) | damaged_text(text)
