"""Runs a command, and holds its numbers against a peer's."""

import math
import subprocess


def run(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout


def agree(command: str, expected: list[float], tolerance: float = 1e-6) -> None:
    ours = [float(word) for word in run(command).split()]
    for a, b in zip(ours, expected, strict=True):
        if not (math.isclose(a, b, rel_tol=tolerance, abs_tol=1e-9) or math.isnan(a) and math.isnan(b)):
            raise SystemExit(f"{command}: ng says {a}, the peer {b}")
