"""Problems on running UPGMA and NJ. Their working is the method's own, join by join."""

from itertools import combinations
from random import Random

import numpy as np

from ..build import build_tree, steps
from ..core.comparing import topology
from ..core.splits import Cluster
from ..draw.words import in_full
from ..methods.joining import Join
from ..pictures import table
from .draws import some_table, some_tree
from .problem import Problem, Step
from .working import short_name, working_of

TAXA = "ABCDE"


def _joining(join: Join) -> str:
    return " and ".join(map(short_name, join.pair))


def run_upgma(rng: Random) -> Problem | None:
    d = some_table(rng, TAXA)
    joins = list(steps(d, "upgma"))
    in_halves = all(np.allclose(2 * join.distances, np.round(2 * join.distances)) for join in joins)
    # Somewhere a pair must count twice against a single taxon, or a plain average of two would pass.
    needs_weights = [join.score for join in steps(d, "wpgma")] != [join.score for join in joins]
    if any(join.ties for join in joins) or not in_halves or not needs_weights:
        return None

    rounds, text = [], {frozenset(taxon): taxon for taxon in TAXA}
    for number, (join, following) in enumerate(zip(joins, [*joins[1:], None]), start=1):
        working = working_of(join, following, "upgma")
        rounds.append(Step(f"Round {number}: join {_joining(join)}", [*working.choice, working.edges[0]]))
        rounds += [Step("The new distances", working.new_distances)] if following else []
        branches = [f"{text[cluster]}:{in_full(round(length, 9))}" for cluster, length in zip(join.pair, join.lengths)]
        text[join.pair[0] | join.pair[1]] = f"({', '.join(branches)})"
    edges = [line for join in joins for line in working_of(join, None, "upgma").edges[1:]]
    heights: dict[Cluster, float] = {join.pair[0] | join.pair[1]: join.score / 2 for join in joins}
    return Problem(
        "Run UPGMA",
        "Here are the distances among five taxa.",
        table(d),
        [
            "Run UPGMA. For each round, give the pair that is joined, its height, and the new distances.",
            "Draw the rooted tree, with the length of every edge.",
        ],
        [rounds, [Step("Each edge is the difference of two heights", [*edges, text[frozenset(TAXA)]], 2)]],
        d,
        {"heights": heights},
    )


def _nj_round(join: Join, following: Join) -> list[Step]:
    names, working = list(map(short_name, join.clusters)), working_of(join, following, "nj")
    sums = [f"r({name}) is {in_full(total)}" for name, total in zip(names, join.distances.sum(axis=1))]
    pairs = combinations(range(len(names)), 2)
    scores = [f"{names[i]} with {names[j]}: {in_full(join.criterion[i, j])}" for i, j in pairs]
    lines = ["; ".join(scores), f"The lowest is that of {_joining(join)}: {working.choice[-1]}"]
    if len(names) == 4:
        others = [name for name, cluster in zip(names, join.clusters) if cluster not in join.pair]
        lines.append(f"{' and '.join(others)} tie with them. Joining those instead leads to the same tree.")
    return [
        Step("The row sums", ["; ".join(sums)]),
        Step("The scores, Q", lines, 2),
        Step("The two edges", working.edges),
        Step("The new distances", working.new_distances),
    ]


def run_nj(rng: Random) -> Problem | None:
    d = some_tree(rng, TAXA, 9).distances().restrict(TAXA)
    first, second, third, last = steps(d, "nj")
    tree, closest = build_tree(d), next(steps(d, "upgma"))
    is_easy = any(closest.pair[0] | closest.pair[1] in split.sides for split in topology(tree))
    if first.ties or second.ties or closest.ties or is_easy:
        return None
    ending = [*working_of(third, last, "nj").edges, *working_of(third, last, "nj").new_distances]
    lengths = [f"{split}: {in_full(length)}" for split, length in sorted(tree.splits().inner().items())]
    lengths.append("The tips: " + ", ".join(f"{taxon} {in_full(tree.splits()[{taxon}])}" for taxon in TAXA))
    return Problem(
        "Run neighbour joining",
        "Here are the distances among five taxa.",
        table(d),
        [
            "Do NJ's first round: the row sums, every Q, the pair to join, its two edges, and the new distances.",
            "Do the second round in the same way. Two pairs will tie; either will do.",
            "Finish the tree, and draw it with the length of every edge.",
        ],
        [
            _nj_round(first, second),
            _nj_round(second, third),
            [Step("The last three meet at one node", ending), Step("The tree", lengths)],
        ],
        d,
        {"joins": [join.pair for join in (first, second)], "tree": tree},
    )
