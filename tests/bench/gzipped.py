"""Times reading and writing gzip beside ISA-L's own igzip. A figure past its limit is marked !."""

from pathlib import Path

from timing import make, measure, shell, wanted, within


def same(ours: str, theirs: str) -> None:
    if shell(ours) != shell(theirs):
        raise SystemExit(f"these differ: {ours}; {theirs}")


def compare(ours: str, peer: str, limit: float) -> tuple[int, int]:
    """Returns the sizes of the two outputs. Ours is left in the file `out`."""
    theirs = measure(peer).seconds
    their_bytes = Path("out").stat().st_size
    seconds = measure(ours).seconds
    print(f"{ours:<22}{peer:<30}{theirs:>8.3f}{seconds:>8.3f}{within(seconds / theirs, limit, 8, 2)}"
          f"{limit:>6.1f}", flush=True)
    return Path("out").stat().st_size, their_bytes


def main() -> None:
    make("G", "ng-gen-pinu -n 2e6 --pi 3 --nu 1 --seed 1")
    make("G.gz", "pigz -1 < G")
    print(f"{'job':<22}{'against':<30}{'its s':>8}{'ng s':>8}{'ratio':>8}{'limit':>7}")
    if wanted("ng-components G.gz"):
        compare("ng-components G.gz", "igzip -dc <G.gz >/dev/null", 1.3)
        same("cat out", "ng-components G")
    if wanted("ng-degdist G.gz"):
        compare("ng-degdist G.gz", "igzip -dc G.gz | ng-degdist", 1)
        same("cat out", "ng-degdist G")
    if wanted("ng-cat -z G"):
        ours, theirs = compare("ng-cat -z G", "igzip -1 -T2 -c G", 1.1)
        same("gzip -dc out | cksum", "cksum < G")
        print(f"{'  its size in MB':<52}{theirs / 1e6:>8.1f}{ours / 1e6:>8.1f}"
              f"{within(ours / theirs, 1, 8, 2)}{1:>6.1f}")


if __name__ == "__main__":
    main()
