"""A process and all that it starts. They pause together, and end however this program ends."""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p
    _PROCESS_IDS, _EXTENDED_LIMITS, _KILL_ON_CLOSE, _QUOTA_AND_TERMINATE = 3, 9, 0x2000, 0x101

    class _ProcessIds(ctypes.Structure):
        _fields_ = (("counts", ctypes.c_uint32 * 2), ("ids", ctypes.c_size_t * 1024))

    def lead_group() -> None:
        """A process is put into its job from outside."""

    class ProcessGroup:
        """A job object, which Windows ends when its only handle closes."""

        def __init__(self, leader: int, folder: Path) -> None:
            self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
            self._paused: list[Any] = []
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in which the fifth word holds the flags
            limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = _KILL_ON_CLOSE
            size = ctypes.sizeof(limits)
            _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, size)
            process = ctypes.c_void_p(_kernel.OpenProcess(_QUOTA_AND_TERMINATE, False, leader))
            _kernel.AssignProcessToJobObject(self._job, process)
            _kernel.CloseHandle(process)

        def pause(self) -> None:
            import psutil

            found = _ProcessIds()
            place, size = ctypes.byref(found), ctypes.sizeof(found)
            _kernel.QueryInformationJobObject(self._job, _PROCESS_IDS, place, size, None)
            for pid in found.ids[: found.counts[1]]:
                with suppress(psutil.Error, OSError):  # it has just ended
                    (process := psutil.Process(pid)).suspend()
                    self._paused.append(process)

        def resume(self) -> None:
            import psutil

            while self._paused:
                with suppress(psutil.Error, OSError):
                    self._paused.pop().resume()

        def end(self) -> None:
            _kernel.CloseHandle(self._job)

else:
    # A paused process cannot notice that this program has gone, so a shell waits for that.
    _KEEPER = 'read _; kill -s KILL -- "-$1" || kill -s KILL "$1"; rm -rf -- "$2"'

    def lead_group() -> None:
        os.setsid()

    class ProcessGroup:
        """The `leader` calls `lead_group`. The `folder` is removed if this program is killed."""

        def __init__(self, leader: int, folder: Path) -> None:
            self._leader = leader
            self._keeper = subprocess.Popen(
                ["/bin/sh", "-c", _KEEPER, "tiltfour-keeper", str(leader), folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def pause(self) -> None:
            self._send(signal.SIGSTOP)

        def resume(self) -> None:
            self._send(signal.SIGCONT)

        def end(self) -> None:
            self._send(signal.SIGKILL)
            with self._keeper:
                self._keeper.kill()

        def _send(self, number: int) -> None:
            with suppress(OSError):  # the group has ended, or has not begun
                os.killpg(self._leader, number)
