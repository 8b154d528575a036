"""Labs in which small subsets vote, and clusters are counted."""

from collections.abc import Mapping
from itertools import combinations

from ..core.errors import InputError, counted, listed, refuse_above
from ..core.splits import Cluster, braced, by_size
from ..core.systems import ClusterSystem
from ..core.tree import Tree, as_tree
from ..draw.clusters import hasse_marks
from ..draw.figures import Look
from ..draw.grids import cell_marks
from ..draw.networks import network_figure
from ..draw.palette import series
from ..draw.scene import WIDTH, Box, Mark, Scene, Text, heading
from ..draw.styles import Style
from ..holistic.closures import is_convex_geometry
from ..holistic.counting import shattered_sets
from ..holistic.gluing import LocalData
from ..holistic.overlaps import is_hierarchy, is_weak_hierarchy
from ..holistic.sets import subsets
from ..holistic.systems import to_clusters
from .controls import choice
from .lab import Frame, Lab, State
from .reading import APES


def _word(taxa: Cluster) -> str:
    return "".join(sorted(taxa)) or "∅"


def votes() -> Lab:
    """Choose which pair each triple allows, and see which clusters survive.

    Returns a Lab with the settings verdicts, such as {"ABC": "AB"}, and asked. It gives local and clusters.

    >>> hc.labs.votes().clusters.inner()
    {A B: 1; D E: 1; A B C: 1}
    """
    taxa = "ABCDE"
    triples = ["".join(triple) for triple in combinations(taxa, 3)]

    def verdicts_of(*clusters: str) -> dict[str, str]:
        traces = {triple: ["".join(x for x in triple if x in cluster) for cluster in clusters] for triple in triples}
        return {triple: next((trace for trace in found if len(trace) == 2), "") for triple, found in traces.items()}

    def view(verdicts: Mapping[str, str], asked: str) -> Frame:
        local = LocalData(taxa, {triple: ["", triple, *triple, verdicts.get(triple, "")] for triple in triples})
        clusters, answer = local.solve(), local.allows(set(asked))
        marks: list[Mark] = [heading("left", Box(10, 6, 480, 20), "Each window allows one pair, or none")]
        for k, triple in enumerate(triples):
            x, y = 10 + 250 * (k // 5), 42 + 46 * (k % 5)
            vetoes = frozenset(asked) & set(triple) not in local.table[frozenset(triple)]
            marks.append(Text(triple, (x, y + 19), triple, bold=True, colour="lost" if vetoes else "ink"))
            marks += [Text(f"{triple}/veto", (x + 44, y + 19), "✗", colour="lost")] if vetoes else []
            for j, pair in enumerate(map("".join, combinations(triple, 2))):
                colour, cell = "gained" if verdicts.get(triple) == pair else "faint", Box(x + 64 + 54 * j, y, 52, 38)
                marks += cell_marks(
                    f"{triple}/{pair}", cell, pair, colour, press=f"{triple} {pair}", tooltip=f"{pair} in {triple}"
                )
        right = Box(530, 6, 300, 266)
        marks += [
            heading("right", right, "What no window vetoes"),
            *hasse_marks("glued", clusters, right.inset(top=34)),
        ]
        verdict = f"The groups that survive: {listed(map(braced, by_size(clusters.inner()))) or 'none'}."
        if not answer:
            verdict += f" {braced(asked)} is vetoed: the window {answer.reason}."
        return Frame(
            Scene(WIDTH, 280, marks, f"Ten triples and a diagram. {verdict}", folds=(500,)),
            verdict,
            {"local": local, "clusters": clusters},
        )

    def on_press(state: State, pressed: str) -> State:
        triple, pair = pressed.split()
        return {"verdicts": state["verdicts"] | {triple: "" if state["verdicts"].get(triple) == pair else pair}}

    agreed = verdicts_of("AB", "ABC", "DE")
    state = {
        "verdicts": agreed,
        "asked": choice("Ask about", [_word(c) for c in subsets(taxa, 4) if len(c) > 1], "ABC"),
    }
    presets: dict[str, State] = {
        "All agree": {"verdicts": agreed},
        "One dissenter": {"verdicts": agreed | {"BCD": "CD"}},
        "No opinions": {"verdicts": {}},
    }
    return Lab(view, state, presets=presets, on_press=on_press)


def infinity(tree: Tree | None = None) -> Lab:
    """Send one taxon of a `tree` to infinity, and watch splits turn into clusters.

    Returns a Lab with the setting taxon. It gives splits and clusters.

    >>> hc.labs.infinity().set(taxon="Gibbon").clusters.inner()
    {Chimp Human: 1; Chimp Gorilla Human: 1}
    """
    splits = as_tree(tree or Tree.from_newick(APES)).splits()
    refuse_above(20, len(splits.labels), "taxa in this lab")
    if len(splits.labels) < 3:
        raise InputError("This lab needs at least three taxa.")
    left, right = Box(10, 6, WIDTH - 20, max(290, 34 * min(len(splits.labels), 14))).columns(2, gap=40)
    colours = {split: series(k + 1) for k, split in enumerate(sorted(splits.inner()))}

    def view(taxon: str) -> Frame:
        clusters = to_clusters(splits, infinity=taxon)
        far = {side: colour for split, colour in colours.items() for side in split.sides if taxon not in side}
        styles = {split: Style(colour, 6) for split, colour in colours.items()}
        styles |= {split: Style("outgroup", 3, dashed=True) for split in splits if {taxon} in split.sides}
        marks = [
            heading("left", left, "Unrooted: splits"),
            heading("right", right, f"Seen from {taxon}: clusters"),
            *network_figure("splits", splits, left.inset(top=30), Look(styles)).marks,
            *hasse_marks("clusters", clusters, right.inset(top=30), colours=far),
        ]
        verdict = f"Each split keeps its side without {taxon}: {listed(map(braced, by_size(far))) or 'none'}."
        scene = Scene(
            WIDTH, left.bottom + 6, marks, f"An unrooted tree beside its clusters. {verdict}", folds=(WIDTH / 2,)
        )
        return Frame(scene, verdict, {"splits": splits, "clusters": clusters})

    return Lab(view, {"taxon": choice("At infinity", splits.labels, splits.labels[-1])})


def shattering() -> Lab:
    """Switch clusters on four taxa on and off, and see the sets that they shatter.

    Returns a Lab with the setting chosen, a set of words such as {"A", "AB"}. It gives clusters and shattered.

    >>> len(hc.labs.shattering().set(chosen={"A", "AB"}).shattered)
    2
    """
    taxa = "ABCD"
    levels = [[subset for subset in subsets(taxa) if len(subset) == size] for size in range(5)]
    left, right = Box(10, 6, WIDTH - 20, 280).columns(2, gap=40)

    def lattice(key: str, box: Box, on: set[Cluster], colour: str, pressable: bool) -> list[Mark]:
        marks: list[Mark] = []
        for size, level in enumerate(levels):
            for k, subset in enumerate(level):
                cell, word = (
                    Box(box.centre[0] + 64 * (k - len(level) / 2), box.bottom - 49 * (size + 1), 62, 42),
                    _word(subset),
                )
                marks += cell_marks(
                    f"{key}/{word}",
                    cell,
                    word,
                    colour if subset in on else "faint",
                    press=word * pressable,
                    tooltip=word,
                )
        return marks

    def view(chosen: set[str]) -> Frame:
        clusters = ClusterSystem(taxa, [set(word) - {"∅"} for word in chosen])
        shattered = shattered_sets(clusters)
        marks = [
            heading("left", left, f"{counted(len(clusters), 'cluster')}"),
            heading("right", right, f"They shatter {counted(len(shattered), 'set')}"),
            *lattice("cluster", left, set(clusters), "gained", pressable=True),
            *lattice("shattered", right, set(shattered), "good", pressable=False),
        ]
        kind = (
            "a hierarchy"
            if is_hierarchy(clusters)
            else "a weak hierarchy"
            if is_weak_hierarchy(clusters)
            else "not a weak hierarchy"
        )
        bound = "meets the bound exactly" if len(clusters) == len(shattered) else "stays under the bound"
        verdict = f"{len(clusters)} ≤ {len(shattered)}: the system {bound}. It is {kind}"
        verdict += ". It is a convex geometry." if is_convex_geometry(clusters) else "."
        scene = Scene(WIDTH, left.bottom, marks, f"The subsets of four taxa, twice. {verdict}", folds=(WIDTH / 2,))
        return Frame(scene, verdict, {"clusters": clusters, "shattered": shattered})

    ends = {"∅", "A", "B", "C", "D", "ABCD"}
    presets: dict[str, State] = {
        "A tree": {},
        "Runs on a line": {"chosen": ends | {"AB", "BC", "CD", "ABC", "BCD"}},
        "A triangle": {"chosen": ends | {"AB", "BC", "AC"}},
        "Nothing": {"chosen": set()},
    }
    return Lab(
        view,
        {"chosen": ends | {"AB", "CD"}},
        presets=presets,
        on_press=lambda state, word: {"chosen": set(state["chosen"]) ^ {word}},
    )
