"""Whether this is Linux under Windows, on a network that only Windows itself can reach."""

import os
import platform
import subprocess

_ANSWER_SECONDS = 2


def is_behind_wsl_nat() -> bool:
    is_wsl_2 = "microsoft-standard" in platform.release()  # WSL 1 has Windows' own addresses
    if not is_wsl_2 and "WSL_INTEROP" not in os.environ:  # the variable shows a custom kernel
        return False
    try:
        mode = subprocess.check_output(
            ["wslinfo", "--networking-mode"],
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_ANSWER_SECONDS,
        )
    except (OSError, subprocess.SubprocessError):
        # A WSL older than `wslinfo` has NAT. Docker's containers share the kernel, but no name.
        return is_wsl_2 and "WSL_DISTRO_NAME" in os.environ
    return mode.strip() == b"nat"
