"""Build the lessons and the manual as static pages that need no network: `python tools/build_site.py FOLDER`."""

import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import main as sphinx

ROOT = Path(__file__).parent.parent
SETTINGS = """
project = html_title = "holoclust"
copyright = "2026, the holoclust contributors"
extensions = ["myst_nb", "sphinx-mathjax-offline"]
html_theme = "furo"
html_show_sourcelink = False
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
"""
CONTENTS = """

```{toctree}
:caption: Lessons
:glob:
:hidden:

notebooks/*
```

```{toctree}
:caption: Manual
:glob:
:hidden:

docs/*
CHANGELOG
holoclust/datasets/data/README
```
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        source = Path(name) / "source"
        for pattern in ("notebooks/*.ipynb", "docs/*.*", "CHANGELOG.md", "holoclust/datasets/data/README.md"):
            for path in ROOT.glob(pattern):
                (copy := source / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, copy)
        (source / "conf.py").write_text(SETTINGS)
        (source / "index.md").write_text((ROOT / "README.md").read_text(encoding="utf-8") + CONTENTS, encoding="utf-8")
        # Sphinx leaves working files beside its output, so it builds out of the way and the pages are copied.
        pages = Path(name) / "build" / "pages"
        failed = sphinx(["--quiet", "--fail-on-warning", "--doctree-dir", f"{name}/.cache", str(source), str(pages)])
        if not failed:
            shutil.copytree(pages, sys.argv[1], dirs_exist_ok=True)
    sys.exit(failed or print(f"Open {Path(sys.argv[1]) / 'index.html'}"))
