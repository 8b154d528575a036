"""What to do about one or several checks of the same ingroup, in plain words."""

from collections.abc import Sequence

from ..core.errors import InputError, counted, listed
from ..core.splits import Split, braced
from .report import Report

#: Rules of thumb for a weak split: bootstrap support, or edge length as a share of the ingroup's diameter.
WEAK_SUPPORT, WEAK_LENGTH = 0.7, 0.02


def named(split: Split) -> str:
    """A split by its smaller side."""
    return braced(split.sides[0])


def steady_splits(reports: Sequence[Report]) -> tuple[Split, ...]:
    """Which splits held in all of some `reports` on one ingroup, with and without each outgroup?

    Returns a tuple of Split.

    >>> hc.outgroups.steady_splits([hc.check_outgroup(hc.datasets.load("five"), "E", m) for m in ("nj", "upgma")])
    (A C | B D,)
    """
    if not reports or any(report.ingroup != reports[0].ingroup for report in reports):
        raise InputError("Advice needs at least one check, and all checks must have the same ingroup.")
    return tuple(sorted(set(reports[0].kept).intersection(*(report.kept for report in reports))))


def advice(reports: Sequence[Report]) -> list[str]:
    """Say in plain words what to make of some `reports` on one ingroup.

    Returns a list of paragraphs.

    >>> len(hc.outgroups.advice([hc.check_outgroup(hc.datasets.load("rodents"), "Platypus")]))
    3
    """
    steady, main = steady_splits(reports), reports[0]
    methods = listed(dict.fromkeys(report.method for report in reports))
    outgroups = listed(dict.fromkeys(" + ".join(report.outgroup) for report in reports))
    paragraphs = []
    if len(main.experiment.distinct) >= 4:
        held = f"{counted(len(steady), 'ingroup split')} held" if steady else "No ingroup split held"
        which = f": {listed(map(named, steady), most=12)}. Steady does not always mean right." if steady else "."
        paragraphs.append(f"{held} under every method ({methods}) and outgroup ({outgroups}) tried{which}")
    if any(report.lost for report in reports):
        paragraphs.append(_losses(reports))
    if len(main.ingroup) > 1:
        paragraphs.append(_way_forward(main))
    return paragraphs


def _losses(reports: Sequence[Report]) -> str:
    judged: dict[Split, tuple[bool, str]] = {}
    for report in reports:
        for split, verdict in _strengths(report).items():
            judged.setdefault(split, verdict)
    weak = [f"{named(split)} ({why})" for split, (is_weak, why) in judged.items() if is_weak]
    firm = [f"{named(split)} ({why})" for split, (is_weak, why) in judged.items() if not is_weak]
    sentences = [f"Lost, but weak even without the outgroup: {listed(weak)}. Treat as unresolved."] if weak else []
    if firm:
        sentences.append(
            f"Lost, and not weak by this measure: {listed(firm)}. One of the two trees is wrong: try another outgroup."
        )
    if not any(report.bootstrap for report in reports):
        sentences.append("Edge length is a rough guide; a bootstrap on an alignment is a better one.")
    return " ".join(sentences)


def _strengths(report: Report) -> dict[Split, tuple[bool, str]]:
    """For each lost split, whether it was weak, and the evidence."""
    if report.bootstrap and report.bootstrap.usable:
        shares = {split: report.bootstrap.support(split)[0] for split in report.lost}
        return {split: (share < WEAK_SUPPORT, f"{share:.0%} bootstrap support") for split, share in shares.items()}
    lengths, diameter = report.experiment.lengths(report.experiment.measured), report.experiment.alone.diameter or 1
    shares = {split: lengths.get(split, 0) / diameter for split in report.lost}
    return {split: (s < WEAK_LENGTH, f"edge {s:.1%} of the largest ingroup distance") for split, s in shares.items()}


def _way_forward(report: Report) -> str:
    if report.root is None:
        return (
            "The outgroup is scattered, so it gives no root. Check its members one at a time, and root on a steady one."
        )
    place = report.placement
    text = (
        f"A way forward: keep the ingroup's own tree under {report.method}, and root it between {named(place.split)} "
        f"and the rest, where attaching {listed(report.outgroup, most=3)} gives the least squared error."
    )
    if place.ties:
        text += f" That is a tie: the edge to {listed(map(named, place.ties))} fits just as well."
    return text + " This protects the splits; a noisy outgroup can still misplace the root."
