"""Times ng beside its peers, checks that the answers agree, and prints each ratio and target."""

import functools
import json
import math
import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from timing import RUNS, make, measure, numbers, shell, wanted

PEERS = Path(__file__).with_name("peers.py")
WORDS = Path(os.environ.get("NG_DATA", "")) / "samples" / "words.txt"
SUMMARY = "ng-degdist --summary -H -c nodes,edges,max_degree"
NODES = "ng-components -H -c nodes out"

Result = tuple[float, list[float]]


@dataclass
class Row:
    name: str
    ours: str
    peer: Callable[[], Result]
    target: float
    answer: str  # prints ours; the file `out` has the output of the timed command
    tolerance: float = 1e-6


@functools.cache
def run_library(job: str) -> Result:
    result = json.loads(shell(f"{sys.executable} {PEERS} {RUNS} {job}"))
    return statistics.median(result["seconds"]), result["answer"]


def library(job: str, times: float = 1) -> Callable[[], Result]:
    return lambda: (run_library(job)[0] * times, run_library(job)[1])


def program(command: str, answer: str, times: float = 1) -> Callable[[], Result]:
    return lambda: (measure(command).seconds * times, numbers(answer))


def measuring_rows(path: str, label: str, clust_target: float) -> list[Row]:
    return [
        Row(f"ng-degdist {label}", f"ng-degdist {path}", library(f"degrees {path}"), 18,
            "awk 'NR > 1 { n += $2; e += $1 * $2; k = $1 } END { print n, e / 2, k }' out"),
        Row(f"ng-classify {label}", f"ng-classify {path}", library(f"degrees {path}"), 12,
            f"tail -n 1 out | cut -f 2,3; {SUMMARY} {path} | cut -f 3"),
        Row(f"ng-components {label}", f"ng-components {path}", library(f"components {path}"), 25,
            "tail -n 1 out | cut -f 2,3"),
        Row(f"ng-clust {label}", f"ng-clust {path}", library(f"clustering {path}"), clust_target,
            "tail -n 1 out | cut -f 6"),
    ]


def rows() -> list[Row]:
    generate = library("generate peer-out")
    plfit_answer = "awk '$1 == \"alpha\" { a = $3 } $1 == \"xmin\" { print $3, a }' out"
    fit_answer = "tail -n 1 out | cut -f 2,4"
    return [
        Row("generate G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1", generate, 12, NODES),
        *measuring_rows("G", "G", 45),
        *measuring_rows("shuffled", "G shuffled", 20),
        *[Row(f"ng-degdist {ids}", f"ng-degdist {ids}", library(f"named_degrees {ids}"), 40,
              f"{SUMMARY} {ids}") for ids in ("names", "sparse")],
        Row("ng-shuffle G", "ng-shuffle --seed 1 G", program("shuf G", f"{SUMMARY} out"), 6,
            f"{SUMMARY} out"),
        # Two swaps an edge, not the default ten, which takes the peers minutes.
        Row("--keep-degrees G", "ng-shuffle --keep-degrees=24e6 --seed 1 G",
            lambda: min(run_library(f"{job} G 24000000 peer-out") for job in ("switch", "rewire")),
            5, NODES),
        Row("Facebook pipeline", "ng-gen-pinu -n 10750000 --pi 3 --nu 1 --seed 1"
            " | ng-reduce --eta 0.72 --seed 1 | ng-clust", library("facebook"), 8,
            "tail -n 1 out | cut -f 1,3", 0.02),
        Row("--pvalue words", f"ng-fitpl --pvalue --seed 1 {WORDS}",
            program(f"plfit -p exact {WORDS}", plfit_answer), 25, fit_answer, 1e-4),
        # 25 replicates of plfit, scaled to our 2,500.
        Row("--pvalue G's degrees", "ng-fitpl --pvalue --seed 1 degrees",
            program("plfit -p exact -e 0.1 degrees", plfit_answer, 100), 200, fit_answer, 1e-4),
        # Four searches by NetworKit, scaled to our 512.
        Row("ng-paths G", "ng-paths --sources 512 --seed 1 G", library("paths G", 128), 200,
            "tail -n 1 out | cut -f 3", 0.1),
    ]


def make_inputs() -> None:
    make("G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1")
    make("shuffled", "ng-shuffle --seed 1 G")
    make("names", "awk '{ print \"user\" $1 \"\\tuser\" $2 }' G")
    make("sparse", "awk '{ printf \"%d%09d\\t%d%09d\\n\", 1e8 + $1 * 331, $1, 1e8 + $2 * 331, $2 }' G")
    make("degrees", "ng-degdist --per-node -H -c degree G")


def main() -> None:
    make_inputs()
    print(f"{'job':<26}{'peer s':>9}{'ng s':>8}{'ratio':>8}{'target':>8}{'peak MB':>9}")
    for row in filter(lambda row: wanted(row.name), rows()):
        if str(WORDS) in row.ours and not WORDS.exists():
            print(f"{row.name:<26}skipped: no {WORDS}")
            continue
        peer_seconds, expected = row.peer()
        ours = measure(row.ours)
        answer = numbers(row.answer)
        if not all(math.isclose(a, b, rel_tol=row.tolerance)
                   for a, b in zip(answer, expected, strict=True)):
            raise SystemExit(f"{row.name}: ng says {answer}, the peer {expected}")
        ratio = peer_seconds / ours.seconds
        print(f"{row.name:<26}{peer_seconds:>9.2f}{ours.seconds:>8.3f}{ratio:>8.1f}"
              f"{row.target:>8.3g}{ours.megabytes:>9.0f}{'' if ratio >= row.target else '  SHORT'}",
              flush=True)


if __name__ == "__main__":
    main()
