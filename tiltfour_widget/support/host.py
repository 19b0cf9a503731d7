"""Where this Python runs."""

import sys

# Pyodide has no threads, processes or sockets, and its files are gone after a reload.
IN_BROWSER = sys.platform == "emscripten"
