"""A folder on a plain host of its own, and real Chromium to visit it. The benchmark uses these too."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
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
