"""A plain static server on loopback, which sends no special headers."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def static_host(folder, requests=None):
    """Gives its address, with no slash at the end. `requests` gets each path that is asked for."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            if requests is not None:
                requests.append(self.path)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
