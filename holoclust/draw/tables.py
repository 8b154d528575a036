"""Small HTML tables. Every word goes through `text`, so a label can never become markup."""

import html
from collections.abc import Iterable, Sequence

from ..core.alignment import Alignment
from ..core.tolerance import Matrix

MOST_ROWS = 40


class Markup(str):
    """HTML that we made ourselves, from words that have already been through `text`."""


def text(words: object) -> str:
    return words if isinstance(words, Markup) else html.escape(str(words))


def folded(summary: str, markup: str, *, is_open: bool = False) -> str:
    return f"<details{' open' * is_open}><summary>{text(summary)}</summary>{markup}</details>"


def block(*parts: str) -> str:
    """HTML that a notebook will not search for mathematics between dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def paragraph(words: object) -> str:
    return f"<p>{text(words)}</p>" if words else ""


def table(header: Sequence[object], rows: Iterable[Sequence[object]], most: int = MOST_ROWS) -> str:
    def row(cells: Sequence[object], tag: str) -> str:
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{text(cell)}</{tag}>' for cell in cells) + "</tr>"

    body = list(rows)
    more = paragraph(f"... and {len(body) - most:,} more.") if len(body) > most else ""
    lines = "".join(row(cells, "td") for cells in body[:most])
    return f"<table><thead>{row(header, 'th')}</thead><tbody>{lines}</tbody></table>{more}"


def matrix_table(labels: Sequence[str], values: Matrix, most: int = 14) -> str:
    rows = [[label, *(f"{value + 0.0:.4g}" for value in row[:most])] for label, row in zip(labels[:most], values)]
    note = paragraph(f"The first {most} of {len(labels):,} taxa.") if len(labels) > most else ""
    return block(table(["", *labels[:most]], rows), note)


def alignment_table(alignment: Alignment) -> str:
    names = alignment.labels[:14]
    width = max(map(len, names))
    lines = [f"{name:{width}}  {alignment[name][:50]}{'...' * (alignment.sites > 50)}" for name in names]
    return block(paragraph(repr(alignment).strip("<>")), "<pre>" + text("\n".join(lines)) + "</pre>")
