"""Run somebody's code in a process of its own, within limits. This is not a security sandbox."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import psutil

MAX_WRITTEN_BYTES = 100_000_000  # in any one file
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")


def start(module: str, folder: Path, **streams: Any) -> psutil.Popen:
    """It finds this same library, and nothing in its folder can stand in for a module."""
    paths = [str(Path(__file__).resolve().parents[2]), os.environ.get("PYTHONPATH", "")]
    given = {"PYTHONPATH": os.pathsep.join(filter(None, paths)), "MPLBACKEND": "Agg"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | streams
    command, environment = [sys.executable, "-P", "-m", module], os.environ | _ONE_THREAD | given
    return psutil.Popen(command, cwd=folder, env=environment, start_new_session=True, **streams)


def confine(megabytes: int) -> None:
    """In the new process. Where the system can, it refuses more memory before any harm is done."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_WRITTEN_BYTES,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def megabytes_used(process: psutil.Popen) -> float:
    try:
        return process.memory_info().rss / 2**20
    except psutil.Error:
        return 0


def end(process: psutil.Popen) -> None:
    """It, and whatever it started."""
    with contextlib.suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            for each in [*process.children(recursive=True), process]:
                each.kill()
        else:
            os.killpg(process.pid, 9)
    process.wait()
