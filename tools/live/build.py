"""The live lessons: a JupyterLite site that fetches nothing from elsewhere, and works under any path."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .lessons import write_lessons
from .runtime import HERE, STARTUP, build_runtime

EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
    "holoclust-slides",
]
UNUSED = "audio cell-toolbar celltags inspector mermaid pdf terminal vega5 video workspaces"
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {
        "autosaveInterval": 2,
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
}
FIRST_LESSON = '<script>location.replace("lab/index.html?path=00_start_here.ipynb")</script>'
BAR = '<link rel="stylesheet" href="../bar.css"><script type="module" src="../bar.js"></script>'


def require_tools() -> None:
    if missing := [tool for tool in ("node", "npm") if not shutil.which(tool)]:
        sys.exit(f"The live lessons need {' and '.join(missing)}. Install Node.js 20 or later, which comes with npm.")


def build_live(site: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        source = Path(name)
        write_lessons(source / "files")
        packages = build_runtime(source / "static" / "pyodide")
        (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": _configuration(packages)}))
        options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages", "--ignore-sys-prefix"]
        for extension in EXTENSIONS:
            options.append(
                f"--LiteBuildConfig.federated_extensions={Path(sys.prefix, 'share/jupyter/labextensions', extension)}"
            )
        command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={site.resolve()}", *options]
        built = subprocess.run(command, cwd=source, capture_output=True, text=True)
        if built.returncode:
            sys.exit(built.stdout + built.stderr)
    for file in ("bar.js", "bar.css"):
        shutil.copy(HERE / file, site)
    _add_to_head(site / "index.html", FIRST_LESSON)
    _add_to_head(site / "lab" / "index.html", BAR)


def _configuration(packages: list[str]) -> dict[str, object]:
    kernel = {
        "pyodideUrl": "./static/pyodide/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages, "env": {"PYTHONSTARTUP": STARTUP}},
    }
    # Work is stored under JupyterLite's default name, which holds the site's path and not its edition.
    return {
        "appName": "holoclust",
        "exposeAppInBrowser": True,
        "disabledExtensions": [f"@jupyterlab/{name}-extension" for name in UNUSED.split()],
        # Otherwise a visit would reopen every lesson of the last one, each with a kernel to start.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "contentsStorageDrivers": ["asyncStorage"],  # Work goes to IndexedDB, and never silently to memory.
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": SETTINGS,
    }


def _add_to_head(page: Path, markup: str) -> None:
    page.write_text(page.read_text(encoding="utf-8").replace("<head>", f"<head>{markup}", 1), encoding="utf-8")
