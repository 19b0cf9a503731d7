"""tqdm's bars, of the kind that suits the host."""

import sys
from typing import Any

from .host import IN_BROWSER


def new_bar(*iterable: Any, **options: Any) -> Any:
    """It is gone once it is closed."""
    kind: Any
    if IN_BROWSER and "IPython" in sys.modules:  # Pyodide's tqdm takes JupyterLite for a terminal
        from tqdm.notebook import tqdm as kind
    else:
        from tqdm.auto import tqdm as kind
    if IN_BROWSER:
        kind.monitor_interval = 0  # or it warns that it cannot start a thread
    return kind(*iterable, leave=False, **options)
