"""The outgroup report as HTML: in a notebook, and as a page of its own."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from ..core.errors import InputError, listed
from ..core.splits import Split
from ..draw.palette import hex_of
from ..draw.scene import figure
from ..draw.tables import block, paragraph, table, text
from ..io.texts import csv_text, fasta_text
from ..version import __version__
from .advice import advice, named
from .report import Report

STYLE = f"""
body {{ font: 17px/1.5 Arial, Helvetica, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em;
       color: {hex_of("ink")}; background: {hex_of("paper")}; overflow-wrap: break-word }}
table {{ border-collapse: collapse; margin: 1em 0 }}
th, td {{ padding: .25em .8em; border-bottom: 1px solid {hex_of("faint")} }}
pre {{ overflow: auto; max-height: 20em; font-size: 13px; background: {hex_of("wash")}; padding: .6em }}
"""


def changes_table(report: Report, *, with_kept: bool = False, most: int = 40) -> str:
    run = report.experiment
    fates = {"lost": report.lost, "gained": report.gained, "kept": report.kept if with_kept else ()}
    if not any(fates.values()):
        return ""
    lengths = [run.lengths(tree) for tree in (report.before, report.after)] if run.method.measures else []
    resampled = report.bootstrap if report.bootstrap and report.bootstrap.usable else None
    collapsed = set(report.collapsed)

    def row(split: Split, fate: str) -> list[str]:
        edges = [figure(found[split]) if split in found else "–" for found in lengths]
        support = [f"{share:.0%}" for share in resampled.support(split)] if resampled else []
        return [named(split), "collapsed" if split in collapsed else fate, *edges, *support]

    header = ["Split, by its smaller side", "Fate"] + ["Edge alone", "With outgroup"] * bool(lengths)
    header += ["Support alone", "With outgroup"] * bool(resampled)
    return table(header, [row(split, fate) for fate, splits in fates.items() for split in splits], most)


def advice_html(reports: Sequence[Report]) -> str:
    return "".join(map(paragraph, advice(reports)))


def report_html(report: Report) -> str:
    return block(
        f"<p><b>{text(report.verdict)}</b></p>",
        report.scene()._repr_html_(),
        paragraph(" ".join(report.notes)),
        changes_table(report) if report.bootstrap else "",
        "<details><summary>The splits, and advice</summary>",
        changes_table(report, with_kept=True) + advice_html([report]) + "</details>",
    )


def page_html(reports: Sequence[Report]) -> str:
    """The first report in full, the verdicts of the others, and all that is needed to repeat the work."""
    main, rows = reports[0], len(reports[0].ingroup) * 2
    others = [(report.method, listed(report.outgroup), report.verdict) for report in reports[1:]]
    rooted = main.placement.tree if len(main.ingroup) > 1 and main.root else None
    settings = [
        ("Program", f"holoclust {__version__}"),
        ("Method", main.method),
        (
            "Distances",
            f"{main.model} from {main.alignment.sites:,} sites, pairwise deletion" if main.alignment else "as given",
        ),
        ("Ingroup", listed(main.ingroup, most=len(main.ingroup))),
        ("Outgroup", listed(main.outgroup, most=len(main.outgroup))),
        (
            "Bootstrap",
            f"{main.bootstrap.replicates:,} replicates, seed {main.bootstrap.seed}" if main.bootstrap else "none",
        ),
        ("Tolerance", f"{main.experiment.tolerance_with_rounding:.3g}"),
    ]
    data = {
        "Tree of the ingroup alone (Newick)": main.before.newick(),
        "Tree with the outgroup (Newick)": main.after.newick(),
        "Distances (CSV)": csv_text(main.distances),
        "Alignment (FASTA)": fasta_text(main.alignment) if main.alignment else "",
        "The ingroup's own tree, rooted as advised (Newick)": rooted.newick() if rooted else "",
    }
    parts = [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Did my outgroup change my ingroup?</title><style>{STYLE}</style></head><body>",
        f"<h1>Did my outgroup change my ingroup?</h1><p><b>{text(main.verdict)}</b></p>",
        main.scene()._repr_html_(),
        *map(paragraph, main.notes),
        changes_table(main, with_kept=True, most=rows),
        "<h2>Other checks</h2>" + table(["Method", "Outgroup", "Verdict"], others, len(others)) if others else "",
        "<h2>How this was made</h2>" + table(["Setting", "Value"], settings),
        *(
            f"<details><summary>{text(name)}</summary><pre>{text(body)}</pre></details>"
            for name, body in data.items()
            if body
        ),
        "<h2>Advice</h2>" + advice_html(reports),
        rooted.scene()._repr_html_() if rooted else "",
        "</body></html>",
    ]
    return "\n".join(filter(None, parts))


def save_page(reports: Sequence[Report], path: str | PathLike[str]) -> None:
    # Insisting on the ending means that a slip cannot write the page over a data file.
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The report is a web page, so end its name with .html, not {Path(path).name!r}.")
    Path(path).write_text(page_html(reports), encoding="utf-8")
