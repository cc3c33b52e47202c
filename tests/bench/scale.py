"""Times the main tools as the input grows tenfold, up to half a billion edges (9 GB of disk)."""

from pathlib import Path

from timing import RUNS, Timing, measure, memory_bound, within

MOST_GROWTH = 13
GENERATE = "ng-gen-pinu -n {nodes} --pi 3 --nu 1 --seed 1"

# dd shows what the machine takes to store about so many bytes, whoever makes them.
JOBS = {
    "ng-gen-pinu": GENERATE + " -o /dev/null",
    "dd to a file": "dd if=/dev/zero bs=1M count={megabytes}",
    "ng-gen-pinu to a file": GENERATE,
    "ng-degdist": "ng-degdist scaled",
    "ng-components": "ng-components scaled",
    "ng-clust": "ng-clust scaled",
}


def main() -> None:
    print(f"{'job':<22}{'edges':>6}{'s':>8}{'growth':>8}{'user s':>8}{'growth':>8}"
          f"{'MB':>7}{'bound':>7}")
    before: dict[str, Timing] = {}
    for power in range(5, 9):
        edges = 5 * 10**power
        nodes, runs = edges // 6, min(RUNS, 3) if power == 8 else RUNS
        Path("scaled").unlink(missing_ok=True)
        for name, job in JOBS.items():
            command = job.format(nodes=nodes, megabytes=edges * (2 * power + 1) // 2**20)
            now = measure(command, runs)
            if job == GENERATE:
                Path("out").rename("scaled")
            last, before[name] = before.get(name), now
            wall = within(now.seconds / last.seconds, MOST_GROWTH, 7, 1) if last else ""
            user = f"{now.user_seconds / last.user_seconds:.1f}" if last and last.user_seconds > 0.02 else ""
            bound = memory_bound(command, edges, nodes)
            print(f"{name:<22}{f'5e{power}':>6}{now.seconds:>8.3f}{wall:>8}{now.user_seconds:>8.2f}"
                  f"{user:>8}{within(now.megabytes, bound, 7, 0)}{bound:>6.0f}", flush=True)
    Path("scaled").unlink()


if __name__ == "__main__":
    main()
