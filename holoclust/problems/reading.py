"""Problems on reading a tree, on sequences, and on comparing two trees.

Each function here and in the next two files draws once, and returns None if the result would be a poor problem.
"""

import math
from collections.abc import Iterable
from random import Random

from ..check.outgroup import check_outgroup
from ..core.alignment import Alignment
from ..core.comparing import topology
from ..core.errors import listed
from ..core.splits import Split, braced, by_size
from ..pictures import letters, side_by_side
from .draws import some_tree
from .problem import Problem, Step

TAXA = "ABCDEF"


def _written(splits: Iterable[Split]) -> list[str]:
    return list(map(str, sorted(splits)))


def read_a_tree(rng: Random) -> Problem | None:
    tree, (outgroup, taxon) = some_tree(rng, TAXA), rng.sample(TAXA, 2)
    rooted = tree.root_on(outgroup)
    clades = by_size(rooted.clusters().inner())
    home = min((clade for clade in rooted.clusters() if taxon in clade and len(clade) > 1), key=len)
    sister = home - {taxon}
    if len(sister) == 1:  # It could be read off the unrooted tree.
        return None
    splits = topology(tree)
    reasons = [f"{split} gives {braced(next(s for s in split.sides if outgroup not in s))}" for split in sorted(splits)]
    reasons.append(f"The root's own edge gives {braced(clades[-1])}")
    return Problem(
        "Read and root a tree",
        "Here is an unrooted tree.",
        side_by_side({"": tree}),
        [
            "List its inner splits.",
            f"Root it on the edge of {outgroup}. List every clade that has from two to five taxa.",
            f"In that rooted tree, what is the sister of {taxon}?",
        ],
        [
            [Step("Cut each inner edge in turn", _written(splits), len(splits))],
            [Step(f"Keep the side of each split that lacks {outgroup}", reasons, len(clades))],
            [Step("The sister", [f"{taxon}'s smallest clade is {braced(home)}, so its sister is {braced(sister)}."])],
        ],
        tree,
        {"splits": set(splits), "outgroup": outgroup, "clades": set(clades), "taxon": taxon, "sister": sister},
    )


def correct_a_distance(rng: Random) -> Problem:
    sites = 20
    one, changed = rng.choices("ACGT", k=sites), sorted(rng.sample(range(sites), rng.randint(5, 12)))
    other = [rng.choice("ACGT".replace(base, "")) if site in changed else base for site, base in enumerate(one)]
    alignment = Alignment({"X": "".join(one), "Y": "".join(other)})
    p, corrected = (alignment.distances(model)["X", "Y"] for model in ("raw", "JC69"))
    left, in_all = 1 - 4 * p / 3, round(sites * corrected)
    hidden = in_all - len(changed)
    correcting = [
        f"1 − 4 × {p:g} / 3 = {left:.4f}",
        f"ln {left:.4f} is −{-math.log(left):.3f}",
        f"3 × {-math.log(left):.3f} / 4 = {corrected:.2f}",
    ]
    changes = [
        f"{sites} × {corrected:.3f} = {sites * round(corrected, 3):.2f}, or about {in_all} changes in all.",
        f"Hidden: {in_all} − {len(changed)} = {hidden}",
    ]
    counting = [f"They differ at the sites {listed([site + 1 for site in changed], most=sites)}."]
    return Problem(
        "Count and correct a distance",
        "Here are two aligned sequences. You will need a calculator.",
        letters(alignment, plain=True),
        [
            "Find their raw distance.",
            "Find their corrected distance, by Jukes and Cantor's formula, to two decimals.",
            "To the nearest whole number, how many changes does the correction say are hidden?",
        ],
        [
            [Step("Count", counting), Step("Divide by the sites", [f"{len(changed)} / {sites} = {p:g}"])],
            [Step("The formula is −3/4 ln(1 − 4p/3)", correcting, 2)],
            [Step("All the changes, less those that show", changes)],
        ],
        alignment,
        {"raw": p, "corrected": corrected, "hidden": hidden},
    )


def find_what_changed(rng: Random) -> Problem | None:
    ingroup = some_tree(rng, TAXA, 6).distances()
    report = check_outgroup(ingroup.with_taxon("O", [rng.randint(20, 32) for _ in TAXA]), "O")
    if not report.lost or not report.kept or report.tied or len(topology(report.after)) < 4 or not report.root:
        return None
    before, after = report.splits_before, report.splits_after
    fates = [f"Lost: {split}" for split in report.lost] + [f"Gained: {split}" for split in report.gained]
    root = Split(*report.root)
    return Problem(
        "Find what an outgroup changed",
        "NJ built these two trees from one table, without and with the outgroup O.",
        side_by_side({"Without O": report.before, "With O": report.after}),
        [
            "List the inner splits of the first tree.",
            "Rub O out of the second tree, and list the inner splits of what is left.",
            "Which splits were lost, and which were gained?",
            "On which edge of the ingroup does O put the root? Give that edge's split.",
        ],
        [
            [Step("Cut each inner edge", _written(before), 2)],
            [Step("Cut each inner edge, leave O out, and drop repeats and single taxa", _written(after), 2)],
            [Step("Compare the two lists", fates, 2)],
            [Step("Where O's edge meets the others", [str(root)])],
        ],
        report.distances,
        {"lost": set(report.lost), "gained": set(report.gained), "root": root},
    )
