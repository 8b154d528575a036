"""The arithmetic of one join, written out as a student would do it on paper."""

from typing import NamedTuple

from ..core.splits import Cluster
from ..draw.words import in_full
from ..methods.joining import Join


class Working(NamedTuple):
    """Three short paragraphs, each a list of lines."""

    choice: list[str]
    edges: list[str]
    new_distances: list[str]


def short_name(cluster: Cluster) -> str:
    names = sorted(cluster)
    return "".join(names) if all(len(name) == 1 for name in names) else names[0] + "+" * (len(names) > 1)


def working_of(join: Join, next_join: Join | None, method: str) -> Working:
    """Each result is the method's own number. The next round's matrix has the distances from the new cluster."""
    names, (i, j), d = list(map(short_name, join.clusters)), join.rows, join.distances
    union = join.pair[0] | join.pair[1]
    new_distances = []
    for k, cluster in enumerate(join.clusters):
        if next_join and k not in (i, j):
            result = next_join.distances[next_join.clusters.index(union), next_join.clusters.index(cluster)]
            formula = _new_distance(method, in_full(d[i, k]), in_full(d[j, k]), join)
            new_distances.append(f"{short_name(union)} to {names[k]}: {formula} = {in_full(result)}")
    choice, edges = _nj_lines(join, names) if method == "nj" else _linkage_lines(join, names)
    return Working(choice, edges, new_distances or ["None: the tree is finished."])


def _new_distance(method: str, one: str, other: str, join: Join) -> str:
    a, b = map(len, join.pair)
    if method == "nj":
        return f"({one} + {other} − {in_full(join.distances[join.rows])}) / 2"
    if method == "upgma" and a != b:
        return f"({a} × {one} + {b} × {other}) / {a + b}"
    word = {"single": "min", "complete": "max"}.get(method)
    return f"{word}({one}, {other})" if word else f"({one} + {other}) / 2"


def _linkage_lines(join: Join, names: list[str]) -> tuple[list[str], list[str]]:
    (i, j), height = join.rows, join.score / 2
    choice = [f"Smallest: {names[i]} to {names[j]}, {in_full(join.score)}"]
    edges = [f"Height: {in_full(join.score)} / 2 = {in_full(height)}"]
    for row, length in zip(join.rows, join.lengths):
        edges.append(
            f"Edge to {names[row]}: {in_full(height)} − {in_full(round(height - length, 12))} = {in_full(length)}"
        )
    return choice, edges


def _nj_lines(join: Join, names: list[str]) -> tuple[list[str], list[str]]:
    (i, j), n = join.rows, len(names)
    between, sums = in_full(join.distances[i, j]), list(map(in_full, join.distances.sum(axis=1)))
    if n == 2:
        return ["Only two are left."], [f"One edge links them: {between}"]
    choice = []
    for row in join.rows:
        terms = [in_full(distance) for k, distance in enumerate(join.distances[row]) if k != row]
        choice.append(f"r({names[row]}) = {' + '.join(terms)} = {sums[row]}")
    choice.append(f"Q = {n - 2} × {between} − {sums[i]} − {sums[j]} = {in_full(join.score)}")
    first, second = map(in_full, join.lengths)
    lead = join.lengths[0] - join.lengths[1]
    edges = [
        f"{names[i]}'s excess: ({sums[i]} − {sums[j]}) / {n - 2} = {in_full(lead)}",
        f"Edge to {names[i]}: ({between} {'−' if lead < 0 else '+'} {in_full(abs(lead))}) / 2 = {first}",
        f"Edge to {names[j]}: {between} − {first} = {second}",
    ]
    return choice, edges
