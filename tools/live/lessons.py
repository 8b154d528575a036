"""The lessons as the browser gets them: the same notebooks, with stills for the cells that cannot run there."""

import hashlib
import json
import shutil
from pathlib import Path

import nbformat
from refresh_notebooks import with_stills

from holoclust.lessons import course_folder, lesson_files

#: The tag of a cell that needs SciPy, matplotlib or toytree.
FULL_INSTALL = "needs-full-install"
STILL = "*This is a saved result. To run its code you need the full install, which has SciPy, matplotlib and toytree.*"


def write_lessons(folder: Path) -> None:
    for path in lesson_files():
        notebook = with_stills(nbformat.read(path, as_version=4))
        notebook.cells = [
            _as_still(cell) if FULL_INSTALL in cell.metadata.get("tags", ()) else cell for cell in notebook.cells
        ]
        notebook.metadata.kernelspec = {"name": "python", "display_name": "Python", "language": "python"}
        # A reader's copy keeps this mark, which is how the page knows that it is of an older edition.
        sources = "\n".join(cell.source for cell in notebook.cells)
        notebook.metadata.holoclust = {"edition": hashlib.sha256(sources.encode()).hexdigest()[:12]}
        (copy := folder / path.relative_to(course_folder())).parent.mkdir(parents=True, exist_ok=True)
        # Not nbformat.write, which cuts printed output into lines that JupyterLite would show with commas between.
        copy.write_text(json.dumps(notebook), encoding="utf-8")
    for page in course_folder().glob("*.md"):
        shutil.copy(page, folder)


def _as_still(cell: nbformat.NotebookNode) -> nbformat.NotebookNode:
    parts = [f"```python\n{cell.source}\n```"]
    for output in cell.outputs:
        if "text" in output:
            parts.append(f"```text\n{output.text}```")
        else:
            html = output.data["text/html"]
            picture = html[html.find("<img ") :].partition(">")[0] + ">" if "<img " in html else ""
            parts.append(picture or html)
    return nbformat.v4.new_markdown_cell("\n\n".join([*parts, STILL]), id=cell.id, metadata=cell.metadata)
