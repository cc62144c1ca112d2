"""Chromium and a private JupyterLab, as fixtures. Without a browser they skip, except in CI."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import sync_playwright

WINDOW = {"width": 1366, "height": 768}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}


def find_chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, filter(None, names))), None)


@contextmanager
def launched():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


class Lab:
    """A JupyterLab on a free local port, with its own settings, serving `folder`."""

    def __init__(self, browser, folder):
        self.browser, self.folder, self.token = browser, Path(folder), secrets.token_hex()
        home = self.folder / ".home"
        for plugin, values in _SETTINGS.items():
            path = home / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        places = {
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        }
        environment = os.environ | {name: str(home / place) for name, place in places.items()}
        options = [
            "--no-browser",
            "--allow-root",
            "--port=0",
            "--LabApp.expose_app_in_browser=True",
        ]
        self.server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options, "--LabApp.extension_manager=readonly"],
            cwd=self.folder,
            env=environment | {"JUPYTER_TOKEN": self.token},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.url = server_url(home / "runtime", self.server)
        self.pages = []

    def open(self, *cells, dark=False, window=WINDOW):
        """A new notebook of these code cells, all run. Gives its playwright page."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return self.run(name, dark=dark, window=window)

    def run(self, name, dark=False, window=WINDOW):
        """Open a notebook of the folder and run all its cells."""
        page = self.visit(name, dark=dark, window=window)
        self.command(page, "notebook:run-all-cells")
        return page

    def visit(self, name, dark=False, window=WINDOW):
        """Open a notebook of the folder, with its kernel ready and no cell run."""
        page = self.browser.new_page(viewport=window)
        self.pages.append(page)
        page.set_default_timeout(60_000)
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{name}?token={self.token}")
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        page.evaluate(f"{kernel}.requestKernelInfo().then(() => 0)")
        theme = "JupyterLab Dark" if dark else "JupyterLab Light"
        if page.get_attribute("body", "data-jp-theme-name") != theme:
            self.command(page, "apputils:change-theme", theme=theme)
            page.wait_for_selector(f'body[data-jp-theme-name="{theme}"]', state="attached")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        return page

    def command(self, page, name, **arguments):
        page.evaluate(
            "([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)", [name, arguments]
        )

    def close_pages(self):
        for page in self.pages:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            page.close()
        self.pages.clear()

    def stop(self):
        self.server.terminate()
        self.server.wait(30)


def server_url(runtime, server):
    for _ in range(1200):
        for path in runtime.glob("jpserver-*.json"):
            if text := path.read_text():
                return json.loads(text)["url"]
        assert server.poll() is None, "JupyterLab stopped as it started"
        time.sleep(0.1)
    raise TimeoutError("JupyterLab did not start")


@pytest.fixture(scope="session")
def browser():
    if find_chromium() is None:
        reason = "no Chromium: put one on PATH, or its path in CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with launched() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    server = Lab(browser, tmp_path_factory.mktemp("lab"))
    yield server
    server.stop()


@pytest.fixture
def lab(lab_server):
    """`lab.open(cell, ...)` gives a page with those cells run."""
    yield lab_server
    lab_server.close_pages()
