"""Real JupyterLab, started by our own command and driven through Chromium."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import uuid

import nbformat
import psutil
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000  # ms; nothing here measures speed
expect.set_options(timeout=PATIENCE)


def find_chromium():
    names = (os.environ.get("GAMELAB_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=PATIENCE / 1000):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return result


class Server:
    """`command` must start JupyterLab on `folder`."""

    def __init__(self, folder, command=None, env=None):
        self.folder, self.port = folder, free_port()
        command = command or [sys.executable, "-m", "course_lib", "start", str(folder)]
        folder.mkdir(exist_ok=True)
        self.log = folder / "server.log"
        with self.log.open("wb") as log:
            self.process = psutil.Popen(
                [*command, "--no-browser", "--port", str(self.port)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder,
                env=env,
            )
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        def token():
            text = self.log.read_text(encoding="utf-8", errors="replace")
            assert self.process.poll() is None, text
            return re.search(rf"{self.url}/\S*token=(\w+)", text)

        try:
            self.token = wait_until(token, "JupyterLab to start", seconds=600)[1]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        with contextlib.suppress(psutil.NoSuchProcess):
            family = [self.process, *self.process.children(recursive=True)]
            self.process.terminate()
            for straggler in psutil.wait_procs(family, timeout=10)[1]:
                straggler.kill()

    def newest_kernel(self):
        kernels = [p for p in self.process.children() if "ipykernel_launcher" in p.cmdline()]
        return max(kernels, key=lambda kernel: kernel.create_time())


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        yield browser.new_context(viewport={"width": 1280, "height": 1000})
        browser.close()


class Notebook:
    """A notebook opened in `page`. Give it a path, or the code of each cell."""

    def __init__(self, page, server, path=None, cells=()):
        name = uuid.uuid4().hex[:8]
        if path is None:
            path = f"{name}.ipynb"
            kernel = {"name": "python3", "display_name": "Python 3"}
            made = [nbformat.v4.new_code_cell(code) for code in cells]
            notebook = nbformat.v4.new_notebook(cells=made, metadata={"kernelspec": kernel})
            nbformat.write(notebook, server.folder / path)
        self.page, self.file = page, server.folder / path
        self.page.set_default_timeout(PATIENCE)
        self.page.goto(f"{server.url}/lab/workspaces/{name}/tree/{path}?token={server.token}")
        self.cells = self.page.locator(".jp-Notebook .jp-Cell")
        self.wait_for_idle()

    def wait_for_idle(self):
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("| Idle")

    def menu(self, *labels):
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(labels[0], exact=True).click()
        for label in labels[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(label, exact=True).click()

    def run_all(self):
        self.menu("Run", "Run All Cells")
        last = self.page.locator(".jp-Notebook .jp-CodeCell .jp-InputPrompt").last
        expect(last).to_have_text(re.compile(r"\[\d+\]"))

    def run(self, index):
        """Run one cell, and return what it printed."""
        cell = self.cells.nth(index)
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.text_content()
        prompt.click()
        self.page.keyboard.press("Control+Enter")
        expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"))
        return "".join(cell.locator(".jp-OutputArea-output").all_text_contents()).strip()

    def saved(self):
        """Press Save, and read what JupyterLab wrote."""
        with self.page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
        ):
            self.menu("File", "Save Notebook")
        return nbformat.read(self.file, 4)

    def restart(self):
        self.menu("Kernel", "Restart Kernel…")
        with self.page.expect_response(lambda reply: "/restart" in reply.url):
            self.page.locator(".jp-Dialog .jp-mod-accept").click()
        self.wait_for_idle()

    def lab(self, index=0):
        return LabView(self.page, self.page.locator(".gamelab").nth(index))

    def close(self):
        self.menu("Kernel", "Shut Down Kernel")
        self.page.close()


class LabView:
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.picture = root.locator("canvas")
        self.status = root.locator(".gamelab-status")
        self.note = root.locator(".gamelab-note")
        self.error = root.locator(".gamelab-error")
        self.look()

    def look(self):
        self.root.evaluate("lab => lab.scrollIntoView({block: 'center'})")
        wait_until(lambda: self.frame, "the first frame")

    @property
    def frame(self):
        return self.picture.evaluate("canvas => canvas.frameNumber ?? 0")

    @property
    def generation(self):
        return int(re.search(r"Generation (\d+)", self.status.text_content())[1])

    def button(self, name):
        return self.root.locator("button", has_text=name)

    def handle(self, name):
        return self.root.locator(".widget-slider", has_text=name).locator(".noUi-handle")

    def drag(self, name, share):
        """Drag a slider with the mouse, to this share of its length."""
        track = self.root.locator(".widget-slider", has_text=name).locator(".noUi-base")
        self.handle(name).hover()
        box = track.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + share * box["width"], box["y"], steps=5)
        self.page.mouse.up()

    def wait_until_still(self):
        def is_still():
            before = self.frame
            self.page.wait_for_timeout(1000)
            return self.frame == before

        wait_until(is_still, "the lab to stop", seconds=30)
