"""Labs on Buneman's caution, and on his graph."""

from itertools import combinations

from ..build import build_tree
from ..core.comparing import topology
from ..core.errors import InputError, counted, refuse_above
from ..core.graphs import buneman_graph
from ..core.splits import Split
from ..core.systems import SplitSystem
from ..core.tree import Tree, as_tree
from ..draw.figures import Look
from ..draw.grids import cell_marks
from ..draw.networks import network_figure
from ..draw.palette import series
from ..draw.scene import WIDTH, Box, Mark, Scene, heading
from ..draw.styles import LOST, Style, legend, styled
from ..draw.unrooted import circle_for, shape_marks
from ..holistic.buneman import buneman_splits
from ..holistic.trees import is_compatible, tree_from_splits
from ..outgroups.simulation import noisy, random_tree
from .controls import slider
from .lab import Frame, Lab, State


def noise(tree: Tree | None = None) -> Lab:
    """Add noise to the distances of a `tree`: Buneman falls silent, while NJ guesses.

    Returns a Lab with the settings noise, a share of the mean inner edge, and draw. It gives distances.

    >>> bool(hc.is_additive(hc.labs.noise().set(noise=0).distances))
    True
    """
    truth = as_tree(tree or random_tree(10, shortest=0.2, seed=3)).unrooted()
    refuse_above(30, len(truth.labels), "taxa in this lab")
    if not (edges := truth.splits().inner()):
        raise InputError("This lab needs a tree with at least one inner edge.")
    exact, unit = truth.distances(), sum(edges.values()) / len(edges)
    circle = circle_for(truth, truth.taxa)
    panels = Box(10, 6, WIDTH - 20, max(290, 30 + 12 * len(truth.labels))).columns(3, gap=16)

    def view(noise: float, draw: int) -> Frame:
        d = noisy(exact, noise * unit, seed=draw)
        found = {"The true tree": truth, "Buneman": tree_from_splits(buneman_splits(d)), "NJ": build_tree(d)}
        marks, tallies = list[Mark](), []
        for (name, estimate), panel in zip(found.items(), panels):
            right, wrong = topology(estimate) & set(edges), topology(estimate) - set(edges)
            styles = styled(right, Style("good", 4)) | styled(wrong, LOST)
            marks.append(heading(f"{name}/title", panel, name))
            marks += shape_marks(name, estimate, panel.inset(top=28), circle, styles)
            tallies.append(f"{name} has {len(right)} right and {len(wrong)} wrong")
        marks += legend("legend", (18, panels[0].bottom + 16), {"true": Style("good", 4), "wrong": LOST})
        verdict = f"Of {counted(len(edges), 'true inner split')}, {tallies[1]}; {tallies[2]}."
        scene = Scene(WIDTH, panels[0].bottom + 32, marks, f"Three trees. {verdict}", folds=(282, 560))
        return Frame(scene, verdict, {"distances": d})

    return Lab(view, {"noise": slider("Noise", 0, 2, 0.3, 0.02), "draw": slider("Random draw", 1, 20, 1)})


def split_graph() -> Lab:
    """Tick splits of five taxa, and see Buneman's graph.

    Returns a Lab with the setting chosen, a set of sides such as {"AB", "C"}. It gives splits and graph.

    >>> hc.labs.split_graph().set(chosen={"AB", "BC"}).graph
    <Graph of 4 vertices and 4 edges>
    """
    taxa = "ABCDE"
    sides = ["".join(side) for size in (2, 1) for side in combinations(taxa, size)]
    right = Box(370, 6, 460, 330)

    def view(chosen: set[str]) -> Frame:
        system = SplitSystem(taxa, {tuple(side): 1 if len(side) > 1 else 0.6 for side in chosen})
        graph = buneman_graph(system)
        marks: list[Mark] = [heading("left", Box(10, 6, 340, 20), "Press to tick a split")]
        styles = {}
        for k, side in enumerate(sides):
            split = Split(side, set(taxa) - set(side))
            styles[split] = Style(series(k), 3) if split.is_inner else Style()
            cell = Box(10 + 112 * (k // 5), 42 + 56 * (k % 5), 108, 48)
            text = f"{side}|{''.join(x for x in taxa if x not in side)}"
            marks += cell_marks(
                side, cell, text, styles[split].colour if side in chosen else "faint", press=side, tooltip=str(split)
            )
        marks += network_figure("graph", system, right, Look(styles), graph=graph, order=tuple(taxa)).marks
        answer = is_compatible(sorted(system))
        size = f"{len(graph.vertices)} nodes and {counted(len(graph.edges), 'edge')}" if system else "a single node"
        verdict = (
            f"The splits are compatible, so the graph is a tree: {size}."
            if answer
            else f"Not a tree, because {answer.reason}: {size}."
        )
        return Frame(
            Scene(WIDTH, 342, marks, f"Buneman's graph. {verdict}", folds=(360,)),
            verdict,
            {"splits": system, "graph": graph},
        )

    legs = set(taxa)
    presets: dict[str, State] = {
        "A tree": {},
        "No legs": {"chosen": {"AB", "DE"}},
        "A conflict": {"chosen": legs | {"AB", "BC", "DE"}},
        "A ring": {"chosen": {"AB", "BC", "CD", "DE", "AE"}},
    }
    return Lab(
        view,
        {"chosen": legs | {"AB", "DE"}},
        presets=presets,
        on_press=lambda state, side: {"chosen": set(state["chosen"]) ^ {side}},
    )
