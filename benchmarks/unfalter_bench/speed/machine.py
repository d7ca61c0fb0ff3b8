"""What a benchmark ran on."""

import os
import platform
import re
import sys
from pathlib import Path


def describe_machine() -> dict[str, object]:
    """The CPU, the system and the Python."""
    return {
        "cpu": _cpu_name(),
        "architecture": platform.machine(),
        "cores": os.cpu_count(),
        "system": platform.system(),
        "python": platform.python_version(),
    }


def memory_mb(kind: str = "VmRSS") -> float | None:
    """The memory that this process holds now; None anywhere but on Linux."""
    kilobytes = _proc_field("/proc/self/status", kind)
    return int(kilobytes.split()[0]) * 1024 / 1e6 if kilobytes else None


def peak_memory_mb() -> float | None:
    """The most memory that this process has held; None where the system does not say."""
    # On Linux, getrusage would count the memory of the process that started this one.
    if peak := memory_mb("VmHWM"):
        return peak
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return None


def _cpu_name() -> str:
    # ARM kernels name the board, or give only the core's part number.
    for name in ("Model", "model name", "Hardware", "CPU part"):
        if value := _proc_field("/proc/cpuinfo", name):
            return value
    return platform.processor() or platform.machine()


def _proc_field(path: str, name: str) -> str:
    text = Path(path).read_text(encoding="utf-8") if Path(path).exists() else ""
    match = re.search(rf"^{name}\s*:\s*(.+)$", text, re.MULTILINE)
    return match[1] if match else ""
