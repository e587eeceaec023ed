"""Runs programs and measures them from outside, so that flyover and its rivals are treated alike."""

import os
import platform
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

REPOSITORY = Path(__file__).resolve().parent.parent


class RunFailed(Exception):
    """A program under measurement did not do its job."""


@dataclass(frozen=True)
class Run:
    wall_s: float
    cpu_s: float
    peak_mb: float


def run(command: Sequence[object], cores: int, exit_codes: Sequence[int] = (0,)) -> Run:
    """Measures a whole process that is kept to the first `cores` cores."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    with tempfile.NamedTemporaryFile("r") as usage, tempfile.TemporaryFile("w+", errors="replace") as log:
        # A child of Python would count Python's own memory in its peak.
        wrapper = ["/usr/bin/time", "-f", "%U %S %M", "-o", usage.name, "taskset", "-c", allowed]
        start = time.perf_counter()
        code = subprocess.run([*wrapper, *map(str, command)], stdout=log, stderr=log).returncode
        wall_s = time.perf_counter() - start
        if code not in exit_codes:
            log.seek(0)
            raise RunFailed(f"{command[0]} exited with code {code}:\n{log.read()[-2000:]}")
        user_s, system_s, peak_kib = map(float, usage.read().split()[-3:])
    return Run(wall_s, user_s + system_s, peak_kib * 1024 / 1e6)


def seconds_per_frame(folder: Path, warm_up: int, timed: int) -> float:
    """The pace at which PNG files appeared, once the first `warm_up` had."""
    times = sorted(file.stat().st_mtime for file in folder.glob("*.png"))
    if len(times) != warm_up + timed:
        raise RunFailed(f"{folder} holds {len(times)} frames instead of {warm_up + timed}")
    return (times[-1] - times[warm_up - 1]) / timed


def describe_machine(cores: int) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    used = min(cores, len(os.sched_getaffinity(0)))
    return f"{models[0] if models else platform.machine()}, {used} cores, load {os.getloadavg()[0]:.1f}"


def markdown_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in ruled)
