"""Builds the browser's engine again: `python -m tiltfour_widget.workshop.build_wasm [FILE]`."""

import argparse
import sys
from pathlib import Path

from ..engine.wasm.builder import BuildError, build
from ..engine.wasm.module_file import BUILD_COMMAND, MODULE


def main() -> None:
    parser = argparse.ArgumentParser(BUILD_COMMAND, description="Compile the browser's engine.")
    parser.add_argument("file", nargs="?", type=Path, default=MODULE, help="default: %(default)s")
    path = parser.parse_args().file
    try:
        size = path.write_bytes(build())
    except (BuildError, OSError) as error:
        sys.exit(f"The module was not built: {error}")
    print(f"Wrote {path}, {size:,} bytes")


if __name__ == "__main__":
    main()
