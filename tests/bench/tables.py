"""The awkward inputs of ng-plot and ng-mean, each beside a plain one with as many rows."""

from timing import make, measure, wanted, within

MOST_TIMES_PLAIN = 5


def points(x: str, y: str) -> str:
    return (f"""awk 'BEGIN {{ srand(1); print "#u\\tv"; """
            f"""for (i = 1; i <= 1e6; i++) print {x} "\\t" {y} }}'""")


def histograms(largest: str) -> str:
    return (f"""awk 'BEGIN {{ for (i = 1; i <= 1e5; i++) print "#degree\\tcount\\tp\\tccdf\\n"""
            f"""1\\t3\\t0.75\\t1\\n" {largest} "\\t1\\t0.25\\t0.25" }}'""")


def main() -> None:
    make("line.tsv", points("i", "sqrt(i)"))
    make("scatter.tsv", points("rand()", "rand()"))
    make("noise.tsv", points("i", "rand()"))
    make("same-degrees.tsv", histograms("2"))
    make("new-degrees.tsv", histograms("(i + 1)"))
    print(f"{'':38}seconds   plain   times  (at most {MOST_TIMES_PLAIN})")
    for name, command, awkward, plain in [
        ("ng-plot, a scatter of 10^6 rows", "ng-plot -o out.png", "scatter.tsv", "line.tsv"),
        ("ng-plot, a noisy line of 10^6 rows", "ng-plot -o out.png", "noise.tsv", "line.tsv"),
        ("ng-mean, 10^5 new degrees", "ng-mean", "new-degrees.tsv", "same-degrees.tsv"),
        ("ng-mean --spread, the same", "ng-mean --spread", "new-degrees.tsv", "same-degrees.tsv"),
    ]:
        if wanted(name):
            seconds, usual = (measure(f"{command} {table}").seconds for table in (awkward, plain))
            print(f"{name:38}{seconds:7.2f}{usual:8.2f}"
                  f"{within(seconds / usual, MOST_TIMES_PLAIN, 8, 1)}")


if __name__ == "__main__":
    main()
