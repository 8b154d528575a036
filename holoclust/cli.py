"""The command line: `holoclust check`, `scan`, `compare` and `lab`."""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NoReturn

from .build import METHODS
from .check import Report, check_outgroup, compare_trees, scan_outgroups
from .check.records import report_record, scan_record
from .core.errors import InputError, counted
from .core.labels import matching
from .core.substitution import MODELS
from .io import read_data, read_tree, write
from .lessons import copy_lessons, first_edition_in
from .problems import write_sheets
from .version import __version__

NAMES: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "NAME", "default": []}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"holoclust: {message}. See '{self.prog} --help'.\n")


def parser() -> Parser:
    top = Parser(prog="holoclust", description="Did my outgroup change my ingroup? A NAME may be a pattern: 'Pan*'.")
    top.add_argument("--version", action="version", version=f"holoclust {__version__}")
    commands = top.add_subparsers(required=True, dest="command")

    check = commands.add_parser("check", help="compare the ingroup's tree with and without an outgroup")
    check.add_argument("--outgroup", required=True, help="one taxon or several, or a pattern such as 'Pan*'", **NAMES)
    check.add_argument("--method", default="nj", metavar="M", help=f"{', '.join(METHODS)} (default: nj)")
    _add_data_options(check)
    _add_report_options(check)
    check.set_defaults(run=run_check)

    scan = commands.add_parser("scan", help="try several outgroups, to choose one")
    scan.add_argument("--ingroup", help="default: all that are not candidates", **NAMES)
    scan.add_argument("--candidates", help="to try one at a time; default: all outside the ingroup", **NAMES)
    scan.add_argument("--group", help="to try together; may be repeated", nargs="+", action="append", metavar="NAME")
    scan.add_argument("--methods", nargs="+", default=["nj", "upgma"], metavar="M", help="default: nj upgma")
    _add_data_options(scan)
    scan.set_defaults(run=run_scan)

    compare = commands.add_parser("compare", help="compare two trees from another program")
    compare.add_argument("without", metavar="WITHOUT", help="the tree of the ingroup alone")
    compare.add_argument("with_outgroup", metavar="WITH", help="the tree with the outgroup")
    _add_report_options(compare)
    compare.set_defaults(run=run_compare)

    for command in (check, scan, compare):
        command.add_argument("--exclude", "--leave-out", help="taxa to leave out", **NAMES)
        command.add_argument("--json", action="store_true", help="print the result as JSON")

    lab = commands.add_parser("lab", help="copy the lessons to a folder and open the first")
    lab.add_argument("folder", nargs="?", type=Path, default=Path("holoclust-lessons"), help="default: %(default)s")
    lab.add_argument("--copy-only", action="store_true", help="stop after copying")
    lab.set_defaults(run=run_lab)

    problems = commands.add_parser("problems", help="write a different problem sheet for each student, and a key")
    problems.add_argument("folder", type=Path, help="for key.html, and for the sheets under sheets/")
    problems.add_argument("--students", type=int, required=True, metavar="N")
    problems.add_argument("--seed", type=int, required=True, metavar="S", help="keep it secret: it gives the key")
    problems.add_argument(
        "--lessons", "--lesson", type=int, nargs="+", action="extend", default=[], metavar="L", help="default: all"
    )
    problems.set_defaults(run=run_problems)
    return top


def _add_data_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("file", help="a distance matrix or an alignment, of ingroup and outgroup together")
    command.add_argument("--similarity", action=argparse.BooleanOptionalAction, help="the table holds identities")
    command.add_argument("--model", metavar="M", help=f"{', '.join(MODELS)} (default: to suit the data)")
    command.add_argument("--gamma", type=float, metavar="SHAPE", help="let rates vary among sites")
    command.add_argument("--sites", default="auto", choices=["auto", "shared", "pairwise"], help="default: auto")
    command.add_argument("--bootstrap", type=int, default=0, metavar="N", help="replicates; needs an alignment")


def _add_report_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--html", type=Path, metavar="OUT", help="also write the report as a web page")
    command.add_argument("--tree", type=Path, metavar="OUT", help="also write the consensus (.nwk or .nex)")
    command.add_argument("--figure", type=Path, metavar="OUT", help="also draw the two trees (.svg, .png or .pdf)")


def _data_and_settings(options: argparse.Namespace) -> tuple[Any, dict[str, Any]]:
    data = read_data(options.file, similarity=options.similarity)
    settings = {name: getattr(options, name) for name in ("model", "gamma", "sites", "bootstrap")}
    return data.without(matching(options.exclude, data.labels)), settings


def run_check(options: argparse.Namespace) -> int:
    data, settings = _data_and_settings(options)
    try:
        report = check_outgroup(data, matching(options.outgroup, data.labels), options.method, **settings)
    except InputError as error:
        raise InputError(f"{options.file}: {error}") from None
    return _deliver(report, options)


def run_compare(options: argparse.Namespace) -> int:
    before, after = read_tree(options.without), read_tree(options.with_outgroup)
    excluded = matching(options.exclude, list(dict.fromkeys(before.labels + after.labels)))
    before, after = (tree.without(set(excluded) & set(tree.labels)) for tree in (before, after))
    return _deliver(compare_trees(before, after), options)


def _deliver(report: Report, options: argparse.Namespace) -> int:
    if options.html:
        report.save(options.html)
    if options.tree:
        write(report.consensus, options.tree)
    if options.figure:
        report.scene().save(options.figure)
    methods = f"For your methods: {report.methods_sentence}"
    print(json.dumps(report_record(report)) if options.json else f"{report}\n\n{methods}")
    return 0


def run_scan(options: argparse.Namespace) -> int:
    if not (options.ingroup or options.candidates or options.group):
        raise InputError("Name the --ingroup, or the --candidates for the outgroup.")
    data, settings = _data_and_settings(options)
    groups = {label: (label,) for label in matching(options.candidates, data.labels)}
    candidates = groups | {" + ".join(names): matching(names, data.labels) for names in options.group}
    outside = {label for group in candidates.values() for label in group}
    ingroup = matching(options.ingroup, data.labels) or [label for label in data.labels if label not in outside]
    scan = scan_outgroups(data, ingroup, candidates=candidates or None, methods=options.methods, **settings)
    print(json.dumps(scan_record(scan)) if options.json else scan)
    return 0


def run_problems(options: argparse.Namespace) -> int:
    *sheets, key = write_sheets(options.folder, options.students, seed=options.seed, lessons=options.lessons)
    print(f"Wrote {counted(len(sheets), 'sheet')} to {sheets[0].parent}, and the key to {key}.")
    return 0


def run_lab(options: argparse.Namespace) -> int:
    if notebooks := first_edition_in(options.folder):
        print(f"{options.folder} holds the first edition of the lessons. They still run, and nothing was copied.")
        print("The new course is numbered differently, so it needs a new folder: holoclust lab NEW-FOLDER")
    else:
        copied, kept = copy_lessons(options.folder)
        notebooks = copied + kept
        print(f"Copied {len(copied)} files to {options.folder}.")
        for path in kept:
            print(f"Kept your {path.name}.")
    if options.copy_only:
        return 0
    # In a container the only user is often root.
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", min(notebooks).name]
    with subprocess.Popen(command, cwd=options.folder) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:  # JupyterLab gets the Ctrl-C too, and asks before it stops.
                continue


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, TextIOWrapper):  # A name that the terminal cannot show must not stop the report.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return options.run(options)
    except (InputError, OSError) as error:
        print(f"holoclust: {error}", file=sys.stderr)
        return 2
