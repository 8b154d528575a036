"""Three kinds of exercise that many lessons have: a calculation, a choice, and a function to write."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from ..core import Distances
from ..datasets import load
from ..draw.tables import table
from .answers import as_numbers
from .exercise import Wrong, exercise, require

#: No ties, no round numbers and no symmetry, so that a wrong formula cannot be right by luck.
UNEVEN = Distances([0.83, 0.57, 0.94, 1.06, 1.12, 1.49, 1.63, 0.81, 0.98, 0.72])


class Part(NamedTuple):
    """One number of an answer, and what to say to each number that a known slip leads to."""

    name: str
    right: float
    slips: Mapping[float, str]


def calculation(name: str, *parts: Part, praise: str, hint: str, solution: str, within: float = 1e-6) -> None:
    @exercise(name, hint=hint, solution=solution)
    def judge(answer: Any) -> str:
        for part, number in zip(parts, as_numbers(answer, len(parts))):
            if not abs(number - part.right) <= within:
                slips = [words for value, words in part.slips.items() if abs(number - value) <= within]
                raise Wrong(f"{part.name} is not {number:g}. {slips[0] if slips else 'The hint has the steps.'}")
        return praise


def choice(name: str, *, right: str, hint: str, **replies: str) -> None:
    """`replies` has a sentence for each letter."""

    @exercise(name, hint=hint, solution=f'{name} = "{right}"')
    def judge(answer: Any) -> str:
        letter = str(answer).strip(" ().").lower()
        require(letter in replies, f'Answer with one letter in quotes, from "a" to "{max(replies)}".')
        require(letter == right, replies[letter])
        return replies[letter]


def returned(function: Any, *arguments: Any) -> Any:
    """What the reader's function gives for these arguments."""
    require(callable(function), "Answer with the function itself: its name, with no brackets after it.")
    result = function(*arguments)
    require(result is not None, "Your function gives nothing back. It needs a line that starts with return.")
    return result


def require_same(
    answer: Any,
    truth: Callable[..., float],
    cases: Mapping[str, Sequence[Any]],
    slips: Mapping[str, Callable[..., float]],
) -> None:
    """The reader's function must match `truth` on each case. If it matches one of the `slips` instead, say which."""
    results = [returned(answer, *arguments) for arguments in cases.values()]
    require(all(isinstance(result, Real) for result in results), "Your function should return one number.")

    def misses(function: Callable[..., float]) -> list[str]:
        wanted = [function(*arguments) for arguments in cases.values()]
        return [
            f"{case} should be {value:.4g}, but your function gives {result:.4g}."
            for case, value, result in zip(cases, wanted, results)
            if not math.isclose(result, value, rel_tol=1e-6, abs_tol=1e-9)
        ]

    if wrong := misses(truth):
        named = [words for words, slip in slips.items() if not misses(slip)]
        raise Wrong(" ".join([wrong[0], *named[:1]]))


def beside_ours(heading: str, rows: Mapping[str, tuple[float, float]], form: str = ".4f") -> str:
    """A table of the reader's results and the package's."""
    cells = [(name, f"{yours:{form}}", f"{ours:{form}}") for name, (yours, ours) in rows.items()]
    return table([heading, "Yours", "Ours"], cells)


def rodents() -> Distances:
    return load("rodents").without("Platypus")
