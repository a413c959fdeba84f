"""Time a default study of long and wide tables, from the first check to the saved report."""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from labutils import make_churn, study

ROWS = 500_000
LONG: dict[str, dict[str, Any]] = {
    "two classes": {"target": "outcome", "positive": "left"},
    "amounts": {"target": "spend"},
    "two classes, 100,000 groups": {"target": "outcome", "positive": "left", "group": "unit"},
    "amounts, 100,000 times": {"target": "spend", "time": "unit"},
}


def long(settings: dict[str, Any]) -> pd.DataFrame:
    """The grocer's seven numeric and three text columns, with a target."""
    churn, rng = make_churn(ROWS, seed=0), np.random.default_rng(0)
    targets = {
        "outcome": np.where(churn.y, "left", "stayed"),
        "spend": (1 - churn.probability) * churn.X["basket_value"] * rng.lognormal(0, 0.3, ROWS),
    }
    table = churn.X.assign(**{settings["target"]: targets[settings["target"]]})
    return table.assign(unit=np.arange(ROWS) // 5) if "unit" in settings.values() else table


def wide(settings: dict[str, Any]) -> pd.DataFrame:
    """Normal measurements, of which ten bear on the target, and one column of text."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(1000, 1999))).add_prefix("gene ")
    spend = X.iloc[:, :10].sum(axis=1) + rng.normal(size=1000)
    targets = {"outcome": np.where(spend > 0, "left", "stayed"), "spend": spend}
    site = rng.choice(["north", "south", "west"], 1000)
    return X.assign(site=site, **{settings["target"]: targets[settings["target"]]})


CASES = {f"500,000 by 10: {name}": (long, settings) for name, settings in LONG.items()}
CASES |= {f"1,000 by 2,000: {name}": (wide, LONG[name]) for name in ("two classes", "amounts")}


def measure(case: str) -> tuple[float, float, float]:
    """Return the seconds, the seconds of CPU time and the peak in gigabytes."""
    simulate, settings = CASES[case]
    table = simulate(settings)
    start, cpu_start = time.perf_counter(), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        study(table, **settings).test().save(Path(folder, "report.html"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e6)
    return time.perf_counter() - start, time.process_time() - cpu_start, gigabytes


def main() -> None:
    print("| Rows by columns | Seconds | CPU seconds | Peak GB |\n|---|---|---|---|")
    print("| *Budget* | 120 | | 2 |")
    for case in CASES:
        with ProcessPoolExecutor(1) as fresh:  # so that each has a peak of its own
            seconds, cpu, gigabytes = fresh.submit(measure, case).result()
        print(f"| {case} | {seconds:.0f} | {cpu:.0f} | {gigabytes:.1f} |", flush=True)


if __name__ == "__main__":
    main()
