"""A plain static server on loopback, which sends no special headers."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def static_host(folder, requests=None, *, port=0, held=None, is_open_to_all=False):
    """Gives its address, with no slash at the end. `requests` gets each path that is asked for.

    `held` maps a path to the event that its answer waits for. A CDN `is_open_to_all`.
    """

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            if self.path in (held or {}):
                held[self.path].wait(60)
            if is_open_to_all:
                self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

        def log_request(self, *_):
            if requests is not None:
                requests.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
