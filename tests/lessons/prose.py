"""The numbers that a lesson's prose states, so that a test can hold each one against the package."""

import re
from fractions import Fraction

#: Digits that claim nothing: links, code, formulas, names, numbering, citations and reading times.
NO_CLAIM = re.compile(
    r"""\]\([^)]*\) | </?(details|summary)[^>]*> | ```.*?``` | `[^`]*` | \$\$.*?\$\$ | \$[^$]*\$
    | \b([Ll]essons?|Theorem|Lemmas?|Definition|[Rr]ound|[Ss]tep|Part|[Nn]ode)\ \d+(\ (to|and)\ \d+)?
    | \b[A-Za-z]+\d+ | \b(19|20)\d\d\b | \[\d\d\  | ^\#\ \d\d | ^(\*\*)?\d\.\ (?=\S)
    | \d+\ minutes | ^\*\*Sources\..*""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
NUMBER = re.compile(r"−?\d+(?:,\d{3})*(?:\.\d+|/\d+)?%?")


def paragraphs_of(notebook):
    return [part for cell in notebook.cells if cell.cell_type == "markdown" for part in cell.source.split("\n\n")]


def numbers_in(paragraph):
    return NUMBER.findall(NO_CLAIM.sub(" ", paragraph))


def rounds_to(value, written):
    """Whether the value is the written number, to as many decimals as that has."""
    digits = written.replace("−", "-").replace(",", "").removesuffix("%")
    room = 0 if "/" in digits else 0.5 * 10 ** -len(digits.partition(".")[2])
    return abs(value * (100 if written.endswith("%") else 1) - Fraction(digits)) <= room + 1e-9


class Prose:
    def __init__(self, notebook):
        self.unchecked = [paragraph for paragraph in paragraphs_of(notebook) if numbers_in(paragraph)]

    def says(self, words, *values):
        """The first unchecked paragraph with these words has just these numbers, in this order."""
        paragraph = self._take(words)
        written = numbers_in(paragraph)
        agree = len(written) == len(values) and all(map(rounds_to, values, written))
        assert agree, f"{words!r}: the prose has {written}, but the values are {[float(f'{x:.4g}') for x in values]}."

    def supposes(self, *phrases):
        """The numbers in these paragraphs are no results: they set a slider, pose a problem or offer a wrong choice."""
        for words in phrases:
            self._take(words)

    def _take(self, words):
        paragraph = next((paragraph for paragraph in self.unchecked if words in paragraph), None)
        assert paragraph, f"No paragraph with numbers has the words {words!r}."
        self.unchecked.remove(paragraph)
        return paragraph
