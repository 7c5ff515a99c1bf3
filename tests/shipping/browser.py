"""A folder on a plain host of its own, and real Chromium to visit it. The benchmark uses these too."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PATIENCE = 120_000  # milliseconds
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {
    "viewport": {"width": 390, "height": 720},
    "is_mobile": True,
    "has_touch": True,
    "device_scale_factor": 2,
}


class PlainHost(SimpleHTTPRequestHandler):
    """It does not know what WebAssembly is."""

    extensions_map = {".wasm": "application/octet-stream", ".js": "text/javascript"}

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """The folder's address, which is not at its host's root."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainHost, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        try:
            yield browser
        finally:
            browser.close()


def on_show(page):
    page.wait_for_selector("#turn:visible")
    return page.inner_text("#stakes"), page.locator("#seats").text_content(), page.inner_text("#middle")


def play_to(page, stop, press):
    """Check or call until the selector shows."""
    while page.wait_for_selector(f"#turn:visible, {stop}") and not page.locator(stop).count():
        told = page.locator("#log li").count()
        page.wait_for_timeout(350)  # or it is taken for a double click
        press()
        page.wait_for_function("told => document.querySelectorAll('#log li').length > told", arg=told)
