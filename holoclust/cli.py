"""The command line: `holoclust check` and `holoclust lab`."""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NoReturn

from .build import METHODS
from .check import Report, advice, check_outgroup
from .core.errors import InputError
from .core.splits import Split
from .core.substitution import MODELS
from .io import read_data
from .lessons import copy_lessons
from .version import __version__


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"holoclust: {message}. See '{self.prog} --help'.\n")


def parser() -> Parser:
    top = Parser(prog="holoclust", description="Did my outgroup change my ingroup?")
    top.add_argument("--version", action="version", version=f"holoclust {__version__}")
    commands = top.add_subparsers(required=True, dest="command")

    check = commands.add_parser("check", help="compare the ingroup's tree with and without an outgroup")
    check.add_argument("file", help="a distance matrix or an alignment, of ingroup and outgroup together")
    check.add_argument("--outgroup", nargs="+", action="extend", required=True, metavar="NAME")
    check.add_argument("--method", default="nj", metavar="M", help=f"{', '.join(METHODS)} (default: nj)")
    check.add_argument("--model", metavar="M", help=f"{', '.join(MODELS)} (default: JC69, or poisson for protein)")
    check.add_argument("--bootstrap", type=int, default=0, metavar="N", help="replicates; needs an alignment")
    check.add_argument("--similarity", action=argparse.BooleanOptionalAction, help="the table holds identities")
    check.add_argument("--json", action="store_true", help="print the result as JSON")
    check.add_argument("--html", type=Path, metavar="OUT", help="also write the report as a web page")
    check.set_defaults(run=run_check)

    lab = commands.add_parser("lab", help="copy the lessons to a folder and open the first")
    lab.add_argument("folder", nargs="?", type=Path, default=Path("holoclust-lessons"), help="default: %(default)s")
    lab.add_argument("--copy-only", action="store_true", help="stop after copying")
    lab.set_defaults(run=run_lab)
    return top


def as_json(report: Report) -> dict[str, Any]:
    def sides(splits: Sequence[Split]) -> list[list[list[str]]]:
        return [[sorted(side) for side in split.sides] for split in splits]

    result: dict[str, Any] = {
        "changed": report.changed,
        "lost": sides(report.lost),
        "gained": sides(report.gained),
        "tied": report.tied,
        "verdict": report.verdict,
        "outgroup": report.outgroup,
        "method": report.method,
        "model": report.model,
        "before": report.before.newick(),
        "after": report.after.newick(),
        "version": __version__,
    }
    if counts := report.bootstrap:
        result["bootstrap"] = {
            "replicates": counts.replicates,
            "saturated": counts.saturated,
            "changed": counts.changed,
        }
        for fate, splits in (("lost", report.lost), ("gained", report.gained)):
            result["bootstrap"][f"{fate}_support"] = (
                [counts.support(split) for split in splits] if counts.usable else None
            )
    return result


def run_check(options: argparse.Namespace) -> int:
    data = read_data(options.file, similarity=options.similarity)
    try:
        report = check_outgroup(
            data, options.outgroup, options.method, model=options.model, bootstrap=options.bootstrap
        )
    except InputError as error:
        raise InputError(f"{options.file}: {error}") from None
    if options.html:
        report.save(options.html)
    print(json.dumps(as_json(report)) if options.json else "\n\n".join([str(report), *advice([report])]))
    return 0


def run_lab(options: argparse.Namespace) -> int:
    copied, kept = copy_lessons(options.folder)
    print(f"Copied {len(copied)} lessons to {options.folder}.")
    for path in kept:
        print(f"Kept your {path.name}.")
    if options.copy_only:
        return 0
    # In a container the only user is often root.
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", min(copied + kept).name]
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
