"""The processor time and memory that a town's years take."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from .runs import borough, run


def century() -> bool:
    """This build and the release take turns, 20 days at a time, so that both meet the same machine.

    Day 30 and day 300 are each the mean of the ten days up to it, at the best of three tries in turn.
    """
    if "RELEASE" not in os.environ:
        sys.exit("set RELEASE to the `borough` of release 336432c")
    release = Path(os.environ["RELEASE"])
    with tempfile.TemporaryDirectory(prefix="borough-") as scratch:
        save, old, young, copy = (Path(scratch) / f"{name}.db" for name in ("town", "old", "young", "copy"))
        borough("new", save, "--population", 5000)
        borough("new", old, "--population", 5000, program=release)
        turns = [(run(save, 20), run(old, 20, release))]
        shutil.copy(save, young)
        turns += [(run(save, 20), run(old, 20, release)) for _ in range(4)]
        run(save, 190)
        tries = [run(shutil.copy(start, copy), 10) for start in (young, save) * 3]
    cpu_s, release_cpu_s = (sum(turn["cpu_s"] for turn in side) for side in zip(*turns))
    print(f"a century from 5000 founders: {cpu_s:.1f} s of processor time, ending with {turns[-1][0]['population']}")
    print(f"  the release: {release_cpu_s:.1f} s, ending with {turns[-1][1]['population']}")
    print(f"  this takes {cpu_s / release_cpu_s:.2f} times as long; the limit is 2")
    early, late = (min(tries[first::2], key=lambda one: one["cpu_s"]) for first in (0, 1))
    for day, one in ((30, early), (300, late)):
        print(f"  day {day}: {one['population']} residents, {one['cpu_s'] / 10:.3f} s a day, {one['mb']:.1f} MB")
    ratios = [late[key] / late["population"] / (early[key] / early["population"]) for key in ("cpu_s", "mb")]
    print(f"  per person, day 300 takes {ratios[0]:.2f} times the time and {ratios[1]:.2f} times the memory")
    return cpu_s <= 2 * release_cpu_s and max(ratios) <= 1.3
