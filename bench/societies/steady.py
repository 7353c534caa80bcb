"""Whether towns keep steady, grow, and live as long as their rates say."""

from itertools import groupby
from math import inf
from pathlib import Path

from .runs import DATA, Bands, Figures, left_alone, query, study

KREMS = ["--map", DATA / "osm/krems.osm"]
CLOSED = ["--set", "port.open=no"]

SHOCK_DAYS = 5
STEADY_BANDS: Bands = {
    "jobless %, mean": (2, 12),
    "days outside a band, not excused": (0, 0),
    "days outside a band, after a shock": None,
    "  most below peak % (band: 25)": None,
    "  most hungry % (2)": None,
    "  lowest prices (0.5)": None,
    "  highest prices (2)": None,
    "  most deaths % (4)": None,
    "population at the end": None,
}


def shock_days(save: Path) -> set[int]:
    """Those of a price jump, a bad harvest, a fire that touched 1 in 50, or anyone ill with a disease."""
    return {day for day, in query(save, """
        SELECT day FROM daily WHERE infected UNION
        SELECT day FROM shock JOIN daily USING (day) WHERE kind != 'fire' OR 50 * (jobs + people) >= population""")}


def steadiness(save: Path, first_day: int) -> Figures:
    """A run of days outside one band is excused if it lasts at most 5, and begins within 5 of a shock."""
    days, falls, hungry, prices, deaths, jobless, population = zip(*query(save, f"""
        SELECT day, 100 - 100.0 * population / peak, 100.0 * hungry / population, price_index,
          100.0 * deaths / population, 100.0 * unemployed / (employed + unemployed), population
        FROM (SELECT *, max(population) OVER (ORDER BY day) AS peak FROM daily) WHERE day >= {first_day}"""))
    shocks = shock_days(save)
    excused: set[int] = set()
    counted: set[int] = set()
    for values, low, high in ((falls, 0, 25), (hungry, 0, 2), (prices, 0.5, 2), (deaths, 0, 4)):
        for inside, pairs in groupby(zip(days, values), key=lambda pair: low <= pair[1] <= high):
            spell = [day for day, _ in pairs]
            shocked = not shocks.isdisjoint(range(spell[0] - SHOCK_DAYS, spell[0] + 1))
            if not inside:
                (excused if shocked and len(spell) <= SHOCK_DAYS else counted).update(spell)
    return [sum(jobless) / len(jobless), len(counted), len(excused - counted), max(falls), max(hungry),
            min(prices), max(prices), max(deaths), population[-1]]


def towns(seeds: int) -> bool:
    def measure(save: Path) -> Figures:
        turnover = query(save, """SELECT 100.0 * sum(opened) / sum(companies), 100.0 * sum(closed) / sum(companies)
                                  FROM daily WHERE day > 30""")
        return [*steadiness(save, 31), *turnover[0]]

    cases = [(500, "generated", []), (500, "Krems", KREMS), (5000, "generated", []), (5000, "Krems", KREMS),
             (5000, "generated, port closed", CLOSED), (5000, "Krems, port closed", KREMS + CLOSED),
             (500, "generated, no money", ["--set", "economy.money=off"])]
    return all([study(f"{founders}, {name}", seeds, left_alone(300, ["--population", founders, *options], measure),
                      {**STEADY_BANDS, "opened %": (1, 10), "closed %": (1, 10)})
                for founders, name, options in cases])


def hamlet(seeds: int) -> bool:
    return study("200, generated", seeds,
                 left_alone(200, ["--population", 200], lambda save: list(query(save, "SELECT count(*) FROM person")[0])),
                 {"population": (2000, inf)})


def life_expectancy(save: Path, sex: str, first_day: int = 0) -> float:
    """From a period life table: at each age, the deaths among all who lived that year in town."""
    deaths = dict(query(save, f"""
        SELECT age, count(*) FROM departed WHERE sex = '{sex}' AND fate = 'died' AND day >= {first_day} GROUP BY 1"""))
    lives = query(save, f"""
        SELECT max(coalesce(e.age, 0), v.age - v.day + {first_day}), v.age + (v.fate IS NOT NULL), count(*) FROM (
          SELECT person AS id, sex, age, day, fate FROM departed
          UNION ALL SELECT id, sex, age, (SELECT day FROM world), NULL FROM person) v
        LEFT JOIN life_event e ON e.person = v.id AND e.kind IN ('born', 'arrived')
        WHERE v.sex = '{sex}' GROUP BY 1, 2""")
    alive, years = 1.0, 0.0
    for age in range(120):
        at_risk = sum(count for first, beyond, count in lives if first <= age < beyond)
        chance = deaths.get(age, 0) / at_risk if at_risk else 1
        years += alive * (1 - chance / 2)
        alive *= 1 - chance
    return years


def tables(seeds: int) -> bool:
    rates = ["--set", f"life.mortality_table={DATA}/demography/us-2017-life-table.csv",
             "--set", f"life.fertility_table={DATA}/demography/us-2017-fertility.csv"]
    return study("2000, with the United States' rates of 2017", seeds,
                 left_alone(100, ["--population", 2000, *rates],
                            lambda save: [life_expectancy(save, sex) for sex in ("male", "female")]),
                 {"men's years": (74.47, 77.47), "women's years": (79.46, 82.46)})
