"""Running towns, and holding their figures to bands."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from math import inf
from pathlib import Path
from typing import Any, Callable, Optional

ROOT = Path(__file__).resolve().parent.parent.parent
BOROUGH = Path(os.environ.get("BOROUGH", ROOT / "build/borough"))
DATA = ROOT.parent / "shared/data"

# A figure with no band is only shown. One that is None could not be measured, and misses its band.
Bands = dict[str, Optional[tuple[float, float]]]
Figures = list[Optional[float]]


def borough(*words: object, program: Path = BOROUGH) -> dict[str, Any]:
    """Its result, with the processor time and the peak memory that it took."""
    command = [str(word) for word in (program, *words, "--json")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        output = child.stdout.read() if child.stdout else b""
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return {**json.loads(output), "cpu_s": usage.ru_utime + usage.ru_stime, "mb": usage.ru_maxrss / 1024}


def run(save: Path, days: int, program: Path = BOROUGH) -> dict[str, Any]:
    return borough("run", save, "--days", days, "--threads", 1, program=program)


def query(save: Path, sql: str) -> list[tuple[Any, ...]]:
    with closing(sqlite3.connect(save)) as db:
        return db.execute(sql).fetchall()


def band_text(low: float, high: float) -> str:
    return f"from {low:g}" if high == inf else f"up to {high:g}" if low == -inf else f"{low:g} to {high:g}"


def study(name: str, seeds: int, one: Callable[[Path, int], Figures], bands: Bands) -> bool:
    """`one` founds a town at a path from a seed, runs it, and gives a figure for each band.

    Prints each figure's range over the seeds, and returns whether all kept to their bands.
    """
    def in_scratch(seed: int) -> Figures:
        with tempfile.TemporaryDirectory(prefix="borough-") as scratch:
            return one(Path(scratch) / "town.db", seed)

    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count() or 1))) as pool:
        runs = list(pool.map(in_scratch, range(1, seeds + 1)))
    print(f"{name}, {seeds} seeds")
    width = max(map(len, bands)) + 1
    kept = True
    for (label, band), values in zip(bands.items(), zip(*runs), strict=True):
        known = [value for value in values if value is not None]
        line = f"  {label:{width}}" + (f"{min(known):9.2f} to{max(known):9.2f}" if known else f"{'missing':>21}")
        if band:
            misses = seeds - sum(band[0] <= value <= band[1] for value in known)
            kept &= not misses
            line += f"   {band_text(*band):14}" + (f"MISSED by {misses}" if misses else "")
        print(line.rstrip(), flush=True)
    return kept


def left_alone(days: int, options: list[object], measure: Callable[[Path], Figures]) -> Callable[[Path, int], Figures]:
    """For a study whose figures can all be read at the end."""
    def one(save: Path, seed: int) -> Figures:
        borough("new", save, "--seed", seed, *options)
        run(save, days)
        borough("check", save)
        return measure(save)
    return one
