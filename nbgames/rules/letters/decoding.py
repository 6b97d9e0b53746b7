"""From a text file's bytes to its text."""

from nbgames.rules.errors import short_repr


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and the name of its encoding, which is detected unless it is given."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data) + 1)["encoding"]  # a sorted list has its accents last
    advice = 'save it as UTF-8, or name its encoding: nbgames.rules.read_words(path, encoding="cp1250")'
    if encoding is None:
        raise ValueError(f"the word list does not look like text; {advice}")
    try:
        text = data.decode(encoding)
    except (LookupError, TypeError):
        raise ValueError(f'{short_repr(encoding)} is not a text encoding, such as "utf-8" or "cp1250"') from None
    except UnicodeError as error:
        raise ValueError(f"the word list is not in {encoding} ({error}); {advice}") from None
    if "\0" in text:
        raise ValueError(f"the word list is not in {encoding} (it has zero bytes, as UTF-16 does); {advice}")
    return text, encoding
