"""Putting the arcade's cell back into a copy that has lost it."""

import secrets

from nbgames._notebooks import parsed, text_of, written


def with_arcade(copy: bytes, bundled: bytes) -> bytes:
    """A copy that has the cell, edited or not, comes back as it is. So does a file that is no copy."""
    if (notebook := parsed(copy)) is None:
        return copy
    cells, ours = notebook["cells"], parsed(bundled)["cells"]
    if not any(text_of(cell).strip() for cell in cells):
        return bundled
    welcome, arcade, *_ = ours
    ids = [cell.get("id") for cell in cells]
    its_own = [cell for cell in cells if cell.get("id") == arcade["id"] or text_of(cell) == text_of(arcade)]
    is_there = any(cell["cell_type"] == "code" and text_of(cell).strip() for cell in its_own)
    if is_there or not any(cell["id"] in ids for cell in ours):
        return copy
    place = ids.index(welcome["id"]) + 1 if welcome["id"] in ids else 0
    if remains := [cell for cell in its_own if text_of(cell).strip() in ("", text_of(arcade))]:
        del cells[place := cells.index(remains[0])]  # it was emptied, or made a cell of text
    is_taken = any(cell.get("id") == arcade["id"] for cell in cells)
    cells.insert(place, arcade | {"id": secrets.token_hex(4)} if is_taken else arcade)
    return written(notebook)
