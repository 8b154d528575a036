"""A private JupyterLab on the loopback address, driven by Chromium. For tests, benchmarks and recordings."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, Page, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false"},
    "docmanager-extension/plugin": {"autosave": False},
}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
IDLE = f"{KERNEL}?.connectionStatus === 'connected' && {KERNEL}.status === 'idle'"


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Jupyter:
    def __init__(self, browser, url: str, token: str, folder: Path) -> None:
        self.browser, self.url, self.token, self.folder = browser, url, token, folder

    def write(self, name: str, *cells: str) -> str:
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def notebook(
        self, name: str, *, width=1400, height=1000, dark=False, run=True, prepare=None, touch=False
    ) -> Iterator[Page]:
        """The notebook, open and run. `page.problems` collects script errors and requests to other hosts."""
        page = self.browser.new_page(viewport={"width": width, "height": height}, has_touch=touch)
        page.problems = []
        page.on("pageerror", lambda error: "blob:" in (error.stack or "") and page.problems.append(error.stack))
        page.on("request", lambda r: r.url.startswith((self.url, "data:", "blob:")) or page.problems.append(r.url))
        if prepare:
            prepare(page)
        page.goto(f"{self.url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}")
        page.wait_for_function(IDLE, timeout=120_000)
        page.evaluate("jupyterapp.shell.collapseLeft()")
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        if page.evaluate("document.body.dataset.jpThemeName") != theme:
            command(page, "apputils:change-theme", {"theme": theme})
            page.wait_for_function("theme => document.body.dataset.jpThemeName === theme", arg=theme)
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        if run:
            command(page, "notebook:run-all-cells")
            page.wait_for_function(IDLE, timeout=120_000)
        try:
            yield page
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.close()


def command(page: Page, name: str, arguments: dict | None = None) -> None:
    page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments or {}])


def centre(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def jupyter() -> Iterator[Jupyter]:
    with tempfile.TemporaryDirectory() as name:
        home, token = Path(name), secrets.token_hex(16)
        for setting, values in SETTINGS.items():
            path = home / "settings" / "@jupyterlab" / f"{setting}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        (folder := home / "work").mkdir()
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
        environment = os.environ | {place: str(home / place) for place in places}
        environment |= {"JUPYTERLAB_SETTINGS_DIR": str(home / "settings"), "JUPYTER_TOKEN": token}
        arguments = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port=0",
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
        ]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *arguments], cwd=folder, env=environment, stdout=log, stderr=log
            )
        try:
            while not (
                files := [f for f in (home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json") if f.stat().st_size]
            ):
                if server.poll() is not None:
                    raise RuntimeError((home / "log").read_text())
                time.sleep(0.2)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
                yield Jupyter(browser, json.loads(files[0].read_text())["url"], token, folder)
        finally:
            server.terminate()
            server.wait()
