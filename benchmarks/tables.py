"""Tables that read well in a terminal and paste into Markdown."""

from collections.abc import Sequence


def print_table(title: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    print(f"\n{title}\n")
    for row in [head, ["-" * width for width in widths], *rows]:
        print(f"| {' | '.join(map(str.ljust, row, widths))} |", flush=True)
