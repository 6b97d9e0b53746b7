"""The text and the tables of an Excel workbook or a Word document."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import groupby
from typing import IO, Any
from xml.etree import ElementTree

from nbgames.rules.letters.notes import HEADING, Notes

# Megabytes of XML, which either reader gets through in seconds. A small zip file can hold far more.
_MAX_WORKBOOK, _MAX_DOCUMENT = 20, 4
_MAX_UNPACKED = 100  # with its pictures
_MAX_CELLS = 2_000_000  # with the empty ones
_STARTS = {"br": "\n", "p": "\n", "li": "\n• "}
ADVICE = "save it as .xlsx, .docx, CSV or plain text"


class _RefusedError(ValueError):
    pass


def read(data: bytes, notes: Notes) -> list[str | list[Any]]:
    """Its runs of text and its tables' rows, in order."""
    try:
        with zipfile.ZipFile(file := io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl's are about styles
            if "xl/workbook.xml" in archive.namelist():
                _check(archive, _MAX_WORKBOOK)
                return [_sheet(file, notes)]
            if any(name.startswith("word/") for name in archive.namelist()):
                _check(archive, _MAX_DOCUMENT)
                return list(_document(file, notes))
            raise _RefusedError(f"the word list is a kind of file that cannot be read; {ADVICE}")
    except (_RefusedError, ImportError):
        raise
    except Exception as error:  # neither reader has an exception of its own for a damaged file
        raise ValueError(f"the word list is a damaged .xlsx or .docx file ({error}); save it again") from None


def _check(archive: zipfile.ZipFile, megabytes: int) -> None:
    xml = sum(part.file_size for part in archive.infolist() if "/media/" not in part.filename)
    for size, most in ((xml, megabytes), (sum(part.file_size for part in archive.infolist()), _MAX_UNPACKED)):
        if size > most * 1_000_000:
            raise _RefusedError(f"the word list unpacks to more than {most} MB; save its words as CSV or plain text")
    if (name := archive.testzip()) is not None:  # so no part is larger than it says
        raise zipfile.BadZipFile(f"its {name} is broken")


def _sheet(file: IO[bytes], notes: Notes) -> list[Any]:
    """The sheet that was open when it was saved, which is also what Excel would save as CSV."""
    import openpyxl

    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    sheet = book.active if book.active in book.worksheets else book.worksheets[0]
    others = (other.title for other in book.worksheets if other is not sheet and other.sheet_state == "visible")
    notes.leave_out(f"only the open sheet, {sheet.title!r}, is read", others)
    sheet.reset_dimensions()  # some programs state them wrongly
    rows, cells = [], 0
    for row in sheet.values:
        if (cells := cells + max(1, len(row))) > _MAX_CELLS:
            raise _RefusedError(f"the word list spans more than {_MAX_CELLS:,} cells; copy its words to a new file")
        if any(row):
            rows.append(row)
    return rows


def _document(file: IO[bytes], notes: Notes) -> Iterator[str | list[Any]]:
    import mammoth

    page = mammoth.convert_to_html(
        file,
        style_map="p[style-name='Title'] => h1:fresh\np[style-name='Subtitle'] => h2:fresh",
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    ).value
    body = ElementTree.fromstring(f"<body>{page}</body>")
    for node in body.iter():
        if node.tag == "sup" or node.get("id", "").startswith(("footnote-", "endnote-")):
            node.text, node[:] = "", []
        elif node.tag in _STARTS:
            node.text = _STARTS[node.tag] + (node.text or "")
    for is_table, nodes in groupby(body, lambda node: node.tag == "table"):
        if is_table:
            yield from ([list(map(_text, row)) for row in table.iter("tr")] for table in nodes)
        else:
            paragraphs = [(node.tag[0] == "h", _text(node)) for node in nodes]
            notes.leave_out(HEADING, (text for is_title, text in paragraphs if is_title))
            yield "\n".join(text for is_title, text in paragraphs if not is_title)


def _text(node: ElementTree.Element) -> str:
    return "".join(node.itertext()).strip()
