"""The kinds of problem, and the lesson after which each can be solved."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from ..core.labels import unknown
from . import building, reading, windows
from .problem import Problem


class Skill(NamedTuple):
    lesson: int
    draw: Callable[[Random], Problem | None]


SKILLS = {
    "tree": Skill(1, reading.read_a_tree),
    "distance": Skill(2, reading.correct_a_distance),
    "upgma": Skill(3, building.run_upgma),
    "nj": Skill(3, building.run_nj),
    "outgroup": Skill(5, reading.find_what_changed),
    "cluster": Skill(8, windows.challenge_a_cluster),
    "box": Skill(9, windows.make_a_box),
    "weak": Skill(10, windows.find_weak_clusters),
    "network": Skill(11, windows.read_a_network),
}


def make(skill: str, *, seed: int | str = 1) -> Problem:
    """Make up a problem on one `skill`, a name in SKILLS. The same `seed` gives the same problem.

    Returns a Problem, which a notebook shows with its working folded.

    >>> hc.problems.make("nj", seed=7)
    <Problem: Run neighbour joining, 12 marks>
    """
    if skill not in SKILLS:
        raise unknown("skill", skill, SKILLS)
    rng = Random(f"{skill} {seed}")
    while not (problem := SKILLS[skill].draw(rng)):
        pass
    return problem
