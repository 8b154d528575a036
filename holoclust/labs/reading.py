"""Labs for reading trees: what may be turned freely, and what a root means."""

from collections.abc import Collection

from ..core.errors import InputError, listed, refuse_above
from ..core.rooting import root_above
from ..core.splits import Split, braced, by_size, members
from ..core.tree import Tree, as_tree
from ..draw.figures import Look
from ..draw.networks import network_figure
from ..draw.scene import WIDTH, Box, Dot, Mark, Scene, heading, lines_of
from ..draw.styles import Style
from ..draw.trees import tree_layout
from .controls import choice, slider
from .lab import Frame, Lab, State

APES = "((Human:1,Chimp:1):1,Gorilla:1.4,(Orangutan:1.6,Gibbon:2):1);"
ROOTED_APES = "((((Human,Chimp),Gorilla),Orangutan),Gibbon);"
PUZZLES = {
    1: ("((((A,B),C),D),E);", "(E,((C,(B,A)),D));"),
    2: ("(((A,B),C),(D,E));", "((A,B),(C,(D,E)));"),
    3: ("(((A,B),(C,D)),(E,F));", "((F,E),((C,D),(B,A)));"),
    4: ("((A,(B,C)),((D,E),F));", "((F,(E,D)),(C,(B,A)));"),
}


def _tips_in_order(tree: Tree, node: int, turned: Collection[int]) -> list[str]:
    """From top to bottom, as the tree was typed, but with the branches of each `turned` node swapped."""
    if node < len(tree.labels):
        return [tree.labels[node]]
    branches = [_tips_in_order(tree, child, turned) for child in tree.children[node]]
    branches.sort(key=lambda tips: min(map(tree.labels.index, tips)), reverse=node in turned)
    return [tip for tips in branches for tip in tips]


def _turnable_tree(key: str, tree: Tree, box: Box, turned: Collection[int]) -> list[Mark]:
    order = _tips_in_order(tree, tree.top, turned)
    layout = tree_layout(key, tree, box, order={tip: row for row, tip in enumerate(order)})
    for node in range(len(tree.labels), tree.top + 1):
        note = f"Rotate the ancestor of {listed(members(tree.masks[node], tree.taxa))}"
        button = Dot(f"{key}/turn/{node}", layout.places[node], 10, "gained", colour="paper", tooltip=note)
        button.press = str(node)
        layout.marks.append(button)
    return layout.marks


def _turn(state: State, node: str) -> State:
    return {"turned": state["turned"] ^ {int(node)}}


def rotating() -> Lab:
    """Press the nodes of a tree of five apes, to swap their branches.

    Returns a Lab with the setting turned, a set of node numbers. It gives order, the tips from top to bottom.

    >>> hc.labs.rotating().set(turned={5}).order[:2]
    ['Chimp', 'Human']
    """
    tree = Tree.from_newick(ROOTED_APES)
    left, right = Box(10, 6, 420, 250), Box(480, 6, 350, 250)

    def view(turned: set[int]) -> Frame:
        order = _tips_in_order(tree, tree.top, turned)
        clades = [", ".join(sorted(clade, key=tree.labels.index)) for clade in by_size(tree.clusters())[len(order) :]]
        marks = [
            heading("left", left, "Press a blue node to rotate it"),
            heading("right", right, "The descendants of each node"),
            *_turnable_tree("tree", tree, left.inset(left=6, top=30), turned),
            *lines_of("clades", (right.left, 56), clades),
        ]
        verdict = f"From top to bottom, the tips now read {listed(order)}."
        return Frame(Scene(WIDTH, 262, marks, f"A tree. {verdict}", folds=(460,)), verdict, {"order": order})

    return Lab(view, {"turned": set()}, presets={"Start again": {}}, on_press=_turn)


def same_tree() -> Lab:
    """Are two drawings the same tree? Rotate the second to find out, and then answer.

    Returns a Lab with the settings puzzle, answer and turned. It gives same.

    >>> hc.labs.same_tree().set(puzzle=2).same
    False
    """
    left, right = Box(10, 6, WIDTH - 20, 270).columns(2, gap=80)

    def view(puzzle: int, answer: str, turned: set[int]) -> Frame:
        first, second = map(Tree.from_newick, PUZZLES[puzzle])
        typed = {tip: row for row, tip in enumerate(first.labels)}
        marks = [
            heading("left", left, "This tree stays still"),
            heading("right", right, "Press a blue node to rotate it"),
            *tree_layout("first", first, left.inset(top=30), order=typed).marks,
            *_turnable_tree("second", second, right.inset(left=6, top=30), turned),
        ]
        only_first = by_size(set(first.clusters()) - set(second.clusters()))
        truth, why = "the same", "Every clade of one is a clade of the other."
        if only_first:
            truth, why = "different", f"Only the first has the clade {braced(only_first[0])}."
        verdict = "Can you rotate the second tree into the first? Then give your answer."
        if answer != "not sure yet":
            verdict = f"{'Yes' if answer == truth else 'No'}, they are {truth}. {why}"
        scene = Scene(WIDTH, 282, marks, f"Two rooted trees. {verdict}", folds=(WIDTH / 2,))
        return Frame(scene, verdict, {"same": not only_first})

    state = {
        "puzzle": slider("Puzzle", 1, len(PUZZLES), 1),
        "answer": choice("The trees are", ["not sure yet", "the same", "different"]),
        "turned": set(),
    }
    lab = Lab(view, state, on_press=_turn)
    lab.start_afresh_with("puzzle", answer="not sure yet", turned=set())
    return lab


def rooting(tree: Tree | None = None) -> Lab:
    """Put the root on any edge of an unrooted `tree`, by default one of five apes.

    Returns a Lab with the setting edge. It gives the rooted tree.

    >>> hc.labs.rooting().set(edge=4).tree
    <Rooted tree of 5 taxa>
    """
    tree = as_tree(tree or Tree.from_newick(APES)).unrooted()
    refuse_above(20, len(tree.labels), "taxa in this lab")
    if len(tree.labels) < 3:
        raise InputError("Moving the root needs at least three taxa.")
    splits = tree.splits()
    edges = sorted(splits)
    height = max(260, 34 * min(len(tree.labels), 14))
    left, right = Box(10, 6, WIDTH - 20, height + 30).columns(2, gap=40)

    def view(edge: int) -> Frame:
        split = edges[edge - 1]
        rooted = root_above(tree, next(node for node in range(tree.top) if tree.split_at(node) == split))
        styles = {other: Style(width=4) for other in edges} | {split: Style("outgroup", 8)}
        free = network_figure("free", splits, left.inset(top=30), Look(styles, pressable=True))
        hung = tree_layout("rooted", rooted, right.inset(top=30), Look({split: Style("outgroup", 4)}))
        titles = heading("left", left, "Unrooted"), heading("right", right, "Rooted on that edge")
        marks = [*titles, *free.marks, *hung.marks]
        verdict = f"With this root, the clades are {listed(map(braced, by_size(rooted.clusters().inner())))}."
        scene = Scene(WIDTH, left.bottom + 6, marks, f"A tree, unrooted and rooted. {verdict}", folds=(WIDTH / 2,))
        return Frame(scene, verdict, {"tree": rooted})

    def on_press(_: object, mask: str) -> dict[str, int]:
        return {"edge": 1 + edges.index(Split.from_mask(tree.taxa, int(mask)))}

    return Lab(view, {"edge": slider("Edge", 1, len(edges), 2)}, on_press=on_press)
