"""Checks slices by the calendar, and direction, against datetime and igraph on seeded inputs."""

import math
import os
import random
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import igraph
from compare import agree, run

Event = tuple[datetime, str, str]


def month_start(months: int) -> datetime:
    return datetime(months // 12, months % 12 + 1, 1, tzinfo=UTC)


def by_months(count: int) -> Callable[[datetime, int], datetime]:
    return lambda t, steps: month_start(((12 * t.year + t.month - 1) // count + steps) * count)


def by_week(t: datetime, steps: int) -> datetime:
    monday = datetime.fromisocalendar(*t.isocalendar()[:2], 1).replace(tzinfo=UTC)
    return monday + timedelta(weeks=steps)


# The start of the step that holds a time, or of one so many steps later.
STEPS = {"week": by_week, "month": by_months(1), "quarter": by_months(3), "6month": by_months(6),
         "year": by_months(12)}


def write_events(rng: random.Random) -> list[Event]:
    """Out of order, and in many time zones."""
    first, nodes = datetime(rng.randint(1960, 2030), 1, 1, tzinfo=UTC), rng.randint(5, 300)
    events = [(first + timedelta(hours=int(20000 * rng.random() ** 2)), f"n{rng.randrange(nodes)}",
               f"n{int(nodes * rng.random() ** 2)}") for _ in range(rng.randint(30, 1500))]
    Path("graph").write_text("from,to,date\n" + "".join(
        f"{u},{v},{t.astimezone(timezone(timedelta(hours=rng.randint(-11, 12)))).isoformat()}\n"
        for t, u, v in events))
    return events


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def check_slices(events: list[Event], step: str, span: int) -> None:
    start_of, times = STEPS[step], [t for t, _, _ in events]
    starts = [start_of(min(times), 0)]
    while start_of(starts[-1], 1) <= max(times):
        starts.append(start_of(starts[-1], 1))
    graphs = [igraph.Graph.TupleList(
        [(u, v) for t, u, v in events
         if t < start_of(start, 1) and (not span or t >= start_of(start, 1 - span))],
        directed=True).simplify() for start in starts]
    unit, count = ("month", 6) if step == "6month" else (step, 1)
    options = f"-q -H --every {step} graph" + (f" --window {span * count}{unit}" if span else "")
    if run(f"ng-clust -c time {options}").split() != [f"{start:%Y-%m-%d}" for start in starts]:
        raise SystemExit(f"the steps of {options} differ")

    def each(command: str, measure: Callable[[igraph.Graph], list[float]]) -> None:
        agree(f"{command} {options}", [x for graph in graphs for x in measure(graph)])

    each("ng-degdist --directed --summary --degree in -c nodes,edges,max_degree,reciprocity",
         lambda g: [g.vcount(), g.ecount(), max(g.indegree(), default=0),
                    ratio(sum(g.is_mutual()), g.ecount())])
    each("ng-degdist --directed --summary --degree out -c max_degree",
         lambda g: [max(g.outdegree(), default=0)])
    for flag, mode in (("", "weak"), ("--directed --strong", "strong")):
        each(f"ng-components {flag} -c components,giant",
             lambda g, mode=mode: [len(sizes := g.connected_components(mode).sizes()),
                                   max(sizes, default=0)])
    each("ng-clust -c edges,triangles,c_deg2",
         lambda g: [(u := g.as_undirected()).ecount(), len(u.list_triangles()),
                    u.transitivity_avglocal_undirected()])
    each("ng-paths --directed -c mean_length", lambda g: [g.average_path_length()])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for seed in range(20):
            rng = random.Random(seed)
            check_slices(write_events(rng), list(STEPS)[seed % len(STEPS)], seed % 4)
    print("slices and direction agree with datetime and igraph")


if __name__ == "__main__":
    main()
