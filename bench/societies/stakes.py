"""Whether skill, wealth and firms have consequences. Each function says how it measures.

A town is measured over days 100 to 300, and stopped every 5 days for what its save does not keep.
"""

import re
import subprocess
from collections import Counter
from math import inf
from pathlib import Path
from statistics import StatisticsError, correlation, fmean
from typing import Iterable, NamedTuple, Optional, Sequence

from .runs import BOROUGH, DATA, Bands, Figures, borough, left_alone, query, run, study
from .steady import STEADY_BANDS, life_expectancy, steadiness

FIRST_DAY, LAST_DAY, STEP_DAYS = 100, 300, 5
TRADES = "process NOT IN (SELECT c.process FROM company c JOIN school s ON s.company = c.id)"


class Adult(NamedTuple):
    age: int
    household: int
    mother: Optional[int]
    father: Optional[int]
    income: int
    wealth: int


Adults = dict[int, Adult]


def mean_of(values: Iterable[Optional[float]]) -> Optional[float]:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def gini(values: Iterable[float]) -> Optional[float]:
    ordered = sorted(values)
    if sum(ordered) <= 0:
        return None
    return sum((2 * i + 1 - len(ordered)) * value for i, value in enumerate(ordered)) / len(ordered) / sum(ordered)


def ranks(values: Sequence[float]) -> list[float]:
    """From 0 to 1. Equal values share the mean of their ranks."""
    rank, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        rank[value] = (below + count / 2) / len(values)
        below += count
    return [rank[value] for value in values]


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> Optional[float]:
    try:
        return correlation(ranks([a for a, _ in pairs]), ranks([b for _, b in pairs]))
    except StatisticsError:
        return None


def adults_of(save: Path) -> Adults:
    return {person: Adult(*rest) for person, *rest in query(save, """
        SELECT id, age, household, mother, father, w.income_cents, w.wealth_cents
        FROM wealth w JOIN person p ON p.id = w.person""")}


def household_wealth(adults: Adults) -> Iterable[float]:
    sums: Counter[int] = Counter()
    for adult in adults.values():
        sums[adult.household] += adult.wealth
    return sums.values()


def wealth_lasts(stops: list[Adults]) -> Optional[float]:
    """The mean, over all pairs of stops 20 years apart, of the rank correlation among the adults at both."""
    return mean_of(rank_correlation([(adult.wealth, later[person].wealth)
                                     for person, adult in earlier.items() if person in later])
                   for earlier, later in zip(stops, stops[20 // STEP_DAYS:]))


def income_is_inherited(stops: list[Adults]) -> Optional[float]:
    """Each person's income at the one stop where they are 38 to 42, as a rank among those of that age
    there, so that growth counts for nothing. A child is paired with each parent who was seen so."""
    seen: dict[int, tuple[Adult, float]] = {}
    for adults in stops:
        cohort = {person: adult for person, adult in adults.items() if 38 <= adult.age <= 42}
        seen.update(zip(cohort, zip(cohort.values(), ranks([adult.income for adult in cohort.values()]))))
    return rank_correlation([(seen[parent][1], rank) for child, rank in seen.values()
                             for parent in (child.mother, child.father) if parent in seen])


def skill_pays(save: Path, adults: Adults) -> Optional[float]:
    """Workers are ordered by their mean level in their job's skills, and the top tenth's mean income is
    divided by the bottom tenth's. Owners of firms, and those hired within the year, are left out."""
    incomes = [adults[person].income for person, in query(save, """
        SELECT person FROM worker WHERE person NOT IN (SELECT owner FROM company WHERE owner NOT NULL)
          AND person NOT IN (SELECT person FROM life_event WHERE kind = 'hired' AND day >= (SELECT day - 1 FROM world))
        GROUP BY person ORDER BY avg(level), person""") if person in adults]
    tenth = len(incomes) // 10
    return sum(incomes[-tenth:]) / sum(incomes[:tenth]) if sum(incomes[:tenth]) else None


def largest_tenth(save: Path, unit: str) -> float:
    """The per cent of all jobs outside schools that the largest tenth of firms, or of sites, have."""
    sizes = [size for size, in query(save, f"SELECT sum(staff) FROM company WHERE {TRADES} GROUP BY {unit} ORDER BY 1 DESC")]
    return 100 * sum(sizes[:round(len(sizes) / 10)]) / max(sum(sizes), 1)


def survival(save: Path, which: str, days: int) -> Optional[float]:
    """Of those opened from day 100 and at least 5 days before the end, the per cent that lasted so many days."""
    return query(save, f"""
        SELECT 100 * avg(closed_day IS NULL OR closed_day - opened_day >= {days}) FROM (
          SELECT id, process, opened_day, NULL AS closed_day FROM company
          UNION ALL SELECT company, process, opened_day, closed_day FROM former_company)
        WHERE {TRADES} AND opened_day BETWEEN {FIRST_DAY} AND {LAST_DAY - 5} AND {which}""")[0][0]


def losses(save: Path, which: str) -> Optional[float]:
    """The per cent of closures whose reason is `no_cash` or `losses`."""
    return query(save, f"""SELECT 100 * avg(reason IN ('no_cash', 'losses')) FROM former_company
                           WHERE {TRADES} AND closed_day >= {FIRST_DAY} AND {which}""")[0][0]


def town(founders: int, seeds: int) -> bool:
    """A figure of one moment is the mean over the stops. A new firm is a company with a `founded` event."""
    def one(save: Path, seed: int) -> Figures:
        borough("new", save, "--seed", seed, "--population", founders)
        stops, moments = [], []
        for days in [FIRST_DAY] + [STEP_DAYS] * ((LAST_DAY - FIRST_DAY) // STEP_DAYS):
            run(save, days)
            adults = adults_of(save)
            stops.append(adults)
            moments.append([gini(adult.income for adult in adults.values()), gini(household_wealth(adults)),
                            skill_pays(save, adults), largest_tenth(save, "coalesce(parent, id)"),
                            largest_tenth(save, "id")])
        borough("check", save)
        founded = "id IN (SELECT company FROM company_event WHERE kind = 'founded')"
        return [*steadiness(save, FIRST_DAY), *map(mean_of, zip(*moments)),
                wealth_lasts(stops), income_is_inherited(stops),
                survival(save, founded, 5), survival(save, "1", 5), survival(save, "1", 4),
                losses(save, "parent IS NULL"), losses(save, "1"),
                query(save, f"SELECT {LAST_DAY} - min(opened_day) FROM company WHERE {TRADES}")[0][0],
                life_expectancy(save, "female", FIRST_DAY) - life_expectancy(save, "male", FIRST_DAY)]

    large = founders >= 5000
    bands: Bands = {
        **STEADY_BANDS,
        "Gini of adults' income": (0.25, 0.45),
        "Gini of households' wealth": (0.55, 0.85),
        "pay, most skilled tenth over least": (2, 5),
        "jobs % in the largest tenth of firms": (40, inf) if large else None,
        "  of sites": (40, inf) if large else None,
        "wealth 20 years apart": (0.5, inf),
        "parent's and child's income at 40": (0.15, 0.45),
        "new firms % alive after 4 years": (40, 70),
        "  all new sites": (40, 70),
        "  with those closing on that day": (40, 70),
        "firms' closures % for losses": (50, inf),
        "  all sites' closures": (50, inf),
        "oldest firm on day 300, years": (100, inf) if large else None,
        "women outlive men by, years": (3, 7),
    }
    return study(f"{founders} founders, days {FIRST_DAY} to {LAST_DAY}", seeds, one, bands)


def schooling(seeds: int) -> bool:
    """Twin hamlets of 200, in one of which nobody applies to any school, so that none is built or staffed.
    Output per head is daily.output_cents over the population: on day 0, and the mean of days 95 to 99."""
    rules = subprocess.run([BOROUGH, "rules"], capture_output=True, text=True, check=True).stdout
    unschooled = [word for level in re.findall(r"^\[(school\.\w+)\]", rules, re.MULTILINE)
                  for word in ("--set", f"{level}.applying=0")]

    def measure(save: Path) -> Figures:
        return list(query(save, """
            SELECT avg(output_cents / population) FILTER (WHERE day = 0),
              avg(output_cents / population) FILTER (WHERE day >= 95), max(pupils) FROM daily""")[0])

    def one(save: Path, seed: int) -> Figures:
        first, last, _ = left_alone(100, ["--population", 200], measure)(save, seed)
        bare_first, bare_last, pupils = left_alone(100, ["--population", 200, *unschooled], measure)(
            save.with_name("unschooled.db"), seed)
        return [last / bare_last, last / first, bare_last / bare_first, pupils]

    return study("200 founders, output per head after 100 years", seeds, one, {
        "with schools over without": (2, inf), "with schools over its first year": (1.5, inf),
        "without over its first year": (0.8, inf), "most pupils without": (0, 0)})


def true_clock(people: int, seeds: int) -> bool:
    """Bad Hersfeld's first 30 days, all of them weekdays. Each figure is the highest day less the lowest."""
    def measure(save: Path) -> Figures:
        return list(query(save, """
            SELECT max(jobless) - min(jobless), 100.0 * (max(trips) - min(trips)) / avg(trips),
              100.0 * (max(journeys) - min(journeys)) / avg(journeys), avg(jobless)
            FROM (SELECT 100.0 * unemployed / (employed + unemployed) AS jobless, trips,
                    trips + walks + rides AS journeys FROM daily)""")[0])

    options: list[object] = ["--map", DATA / "osm/bad-hersfeld.osm.pbf", "--population", people,
                             "--set", "clock.days_per_year=365", "--set", "clock.day_ticks=172800"]
    return study(f"{people} in Bad Hersfeld on the true clock, 30 days", seeds, left_alone(30, options, measure), {
        "jobless, points": (0, 1), "trips, % of the mean": (0, 3), "  with walks and rides": (0, 3),
        "jobless %, mean": None})


def stakes(seeds: int, case: Optional[str]) -> bool:
    """`case` is a number of founders, `hamlet` or `clock`. With none, the true clock has one seed."""
    if case is None:
        return all([town(500, seeds), town(5000, seeds), schooling(seeds), stakes(1, "clock")])
    if case == "clock":
        return all([true_clock(2000, seeds), true_clock(10000, seeds)])
    return schooling(seeds) if case == "hamlet" else town(int(case), seeds)
