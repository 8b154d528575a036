"""The lessons that come with the package, and the chores that they hand over to it."""

import ast
import inspect
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .check.report import Report
from .io import write

#: The lessons of version 0.1, which were numbered differently. Each has one of these names, or links to one.
FIRST_EDITION = [
    "01_trees_and_roots",
    "02_outgroup_independence",
    "03_nj_volatility",
    "04_any_tree_you_like",
    "05_does_it_happen",
    "06_local_to_global",
    "07_buneman_splits",
    "08_weak_hierarchies",
    "09_counting_clusters",
    "10_what_survives",
    "11_your_own_data",
]


def course_folder() -> Path:
    """A wheel carries it inside the package; a checkout has it beside the package."""
    package = Path(__file__).parent
    return package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"


def lesson_files() -> list[Path]:
    """The main route in order, and then the proofs."""
    return [*sorted(course_folder().glob("*.ipynb")), *sorted(course_folder().glob("proofs/*.ipynb"))]


def first_edition_in(folder: Path) -> list[Path]:
    """The learner's copies of the first edition's lessons."""
    return [
        path
        for path in sorted(folder.glob("[0-9][0-9]_*.ipynb"))
        if any(path.name.startswith(name) or f"]({name}.ipynb)".encode() in path.read_bytes() for name in FIRST_EDITION)
    ]


def copy_lessons(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy each lesson, and each page that they link to, unless it is there. Returns those copied and those kept."""
    copied, kept = [], []
    for source in [*lesson_files(), *sorted(course_folder().glob("*.md"))]:
        target = folder / source.relative_to(course_folder())
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:  # Fails rather than overwrite.
                file.write(source.read_bytes())
            copied.append(target)
        except FileExistsError:
            kept.append(target)
    return copied, kept


def show_source(function: Callable[..., Any]) -> Any:
    """A function's own code for a notebook to show, without the type annotations and the help text."""
    from IPython.display import Markdown

    source = inspect.getsource(function)
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    last_of_help = definition.body[0].end_lineno
    heading = f"def {function.__name__}({', '.join(inspect.signature(function).parameters)}):"
    code = "\n".join([heading, *source.splitlines()[last_of_help:]])
    return Markdown(f"From `{function.__module__.replace('.', '/')}.py`:\n\n```python\n{code}\n```")


def save_results(report: Report) -> Path:
    """Save a report, its picture and its consensus tree in a new folder here, so that nothing is overwritten."""
    folder = Path(tempfile.mkdtemp(prefix="results_", dir="."))
    report.save(folder / "report.html")
    report.scene().save(folder / "trees.svg")
    write(report.consensus, folder / "consensus.nwk")
    return folder
