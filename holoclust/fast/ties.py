"""Does it matter who wins a tie? Run the method again and again, settling its ties in every other way."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from ..core.splits import Cluster
from ..methods.joining import Referee

#: Which option to take at each of the first ties. After those, the first option wins.
Script = tuple[int, ...]


class Fork(NamedTuple):
    """A tie: the clusters made before it, and those that could be made next."""

    made: frozenset[Cluster]
    options: Sequence[Cluster]


class ScriptedReferee:
    """It follows a script, and notes every tie that it meets."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.forks: list[Fork] = []
        self._made: list[Cluster] = []

    def __call__(self, options: Sequence[Cluster]) -> int:
        choice = 0
        if len(options) > 1:
            if len(self.forks) < len(self.script):
                choice = self.script[len(self.forks)]
            self.forks.append(Fork(frozenset(self._made), options))
        self._made.append(options[choice])
        return choice


def could_differ(outcome: Callable[[Referee], Hashable], runs: int) -> bool | None:
    """Whether some other way of settling ties gives another outcome. None if `runs` runs cannot tell.

    Making the same clusters in another order leads to the same place, so each place is visited once.
    """
    outcomes: set[Hashable] = set()
    visited: set[frozenset[Cluster]] = set()
    scripts: list[Script] = [()]
    for _ in range(runs):
        script = scripts.pop()
        referee = ScriptedReferee(script)
        outcomes.add(outcome(referee))
        if len(outcomes) > 1:
            return True
        for fork in referee.forks[len(script) :]:
            if len(fork.options) > runs:
                return None
            places = [fork.made | {option} for option in fork.options]
            scripts += [(*script, choice) for choice in range(1, len(places)) if places[choice] not in visited]
            been_here = places[0] in visited
            visited.update(places)
            if been_here:
                break
            script = (*script, 0)  # This run took the first option.
        if not scripts:
            return False
    return None
