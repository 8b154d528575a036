// Compile a folder of Python with the browser's own Python, whose bytecode differs from ours.
//     node compile.mjs RUNTIME FOLDER
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(`
import py_compile
from pathlib import Path

# No reader asks for help on these, so their docstrings can go.
UNSEEN = {"dendropy", "openpyxl", "prompt_toolkit", "psygnal", "pygments", "wcwidth"}

for source in Path("/work").rglob("*.py"):
    package, *inside = source.relative_to("/work").parts
    # Our own source stays, for the lessons to show. Of the others' only the bytecode is needed.
    is_ours = package == "holoclust"
    py_compile.compile(
        source,
        cfile=None if is_ours else source.with_suffix(".pyc"),
        optimize=2 if inside[0] in UNSEEN else 0,
        dfile="/".join(inside),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    if not is_ours:
        source.unlink()
`);
