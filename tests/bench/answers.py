"""Does prunescope-cli find the right answers? Needs NumPy, SciPy and scikit-learn.

usage: answers.py CLI [TASK ...] [--seed N] [--oil-flow FILE]
Each value of --seed gives other data, other shapes and other starts.
"""
import argparse
import json
import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree
from scipy.stats import spearmanr
from sklearn.datasets import load_wine
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer, KNNImputer


def cli(*words, **flags):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    subprocess.run([args.cli, *words, *options, "--overwrite"], cwd=folder, check=True, capture_output=True)


def numbers(name):
    return np.genfromtxt(folder / name, delimiter=",", skip_header=1, ndmin=2)


def save(cells):
    np.savetxt(folder / "data.csv", cells, delimiter=",", header=",".join(f"x{k}" for k in range(cells.shape[1])), comments="")


def generate(kind, **flags):
    cli("generate", kind, out="data.csv", seed=random.integers(1 << 30), **flags)


def fit(**flags):
    cli("fit", "data.csv", out="fit", seed=random.integers(1 << 30), **flags)
    return json.loads((folder / "fit/summary.json").read_text())


def counts(summary):
    return summary["units_alive"], summary["sources_alive"]


def found_sources():
    return numbers("fit/sources.csv")[:, 1::2]


def random_teacher(any_ratio=False, **flags):
    units = random.integers(4, 13)
    sources = random.integers(2, min(units, 6) + 1) if any_ratio else (units + random.integers(2)) // 2
    shape = dict(hidden=units, sources=sources, rows=random.integers(500, 1501), columns=random.integers(max(10, 2 * units), 2 * units + 9))
    generate("teacher", **shape, **flags)
    return shape, fit(hidden=units * random.integers(3, 6), sources=sources + random.integers(2, 6))


def tally(name, trials, trial):
    misses = [miss for miss in (trial() for _ in range(trials)) if miss]
    print(f"{name}: right in {trials - len(misses)} of {trials}", *misses, sep="\n  ")


def teachers():
    def trial(any_ratio):
        shape, summary = random_teacher(any_ratio)
        return counts(summary) != (shape["hidden"], shape["sources"]) and f"{counts(summary)} for {json.dumps(shape, default=int)}"
    tally("Teachers with two units a source", 100, lambda: trial(False))
    tally("Teachers with any ratio", 100, lambda: trial(True))


def long_teacher():
    def trial():
        generate("teacher", rows=10_000)
        found = counts(fit(hidden=20, sources=6))
        return found != (6, 3) and found
    tally("The (6, 3, 12) teacher with 10,000 rows", 5, trial)


def very_long_teachers():
    def trial():
        hidden = int(random.integers(4, 11))
        shape = dict(hidden=hidden, sources=hidden // 2, columns=2 * hidden + 2, rows=int(random.integers(11_000, 200_000)))
        generate("teacher", **shape)
        found = counts(fit())
        return found != (hidden, hidden // 2) and f"{found} for {shape}"
    tally("Teachers with 11,000 to 200,000 rows, at the default sizes", 20, trial)


def wide_teachers():
    def trial():
        hidden = int(random.integers(4, 11))
        shape = dict(hidden=hidden, sources=hidden // 2, columns=int(random.integers(100, 1001)), rows=int(random.integers(100, 801)))
        generate("teacher", **shape)
        found = counts(fit())
        return found != (hidden, hidden // 2) and f"{found} for {shape}"
    tally("Teachers with 100 to 1,000 columns and 100 to 800 rows, at the default sizes", 20, trial)


def linear():
    def trial():
        generate("linear", columns=random.integers(8, 21))
        found = counts(fit())
        return found[1] != 3 and found
    tally("Three linear factors", 10, trial)


def noise_columns():
    def miss(summary, sources, extra):
        noise = [summary["noise"][f"x{len(summary['noise']) - k}"] for k in range(extra)]
        wrong = summary["sources_alive"] != sources or np.abs(np.subtract(noise, 1)).max() > 0.05
        return wrong and f"{counts(summary)} for {sources} sources, noise {np.round(noise, 2)}"

    def teacher_trial():
        extra = random.integers(1, 7)
        shape, summary = random_teacher(noise_columns=extra)
        return miss(summary, shape["sources"], extra)

    def other_trial(kind, rows, **offer):
        extra = random.integers(1, 7)
        generate(kind, rows=rows, noise_columns=extra)
        return miss(fit(**offer), 3, extra)

    tally("Teachers with noise columns", 20, teacher_trial)
    tally("Linear factors with noise columns", 10, lambda: other_trial("linear", 1000))
    tally("10,000 rows with noise columns", 3, lambda: other_trial("teacher", 10_000, hidden=20, sources=6))


def helix():
    def correlation():
        generate("helix")
        fit(sources=1)
        return abs(spearmanr(found_sources()[:, 0], numbers("data.truth.csv")[:, 0])[0])
    print("Helix, rank correlation:", np.round([correlation() for _ in range(10)], 4))


def mixture():
    def snr():
        generate("mixture")
        fit(hidden=50, sources=8, separate="true")
        fit_to_truth = np.corrcoef(numbers("data.truth.csv")[:, :8].T, found_sources().T)[:8, 8:] ** 2
        matched = fit_to_truth[linear_sum_assignment(-fit_to_truth)]
        one_to_one = len(set(fit_to_truth.argmax(1))) == 8
        return np.mean(-10 * np.log10(1 - matched)) if one_to_one else np.nan
    snrs = [snr() for _ in range(8)]
    print("Mixture, SNR in dB:", np.round(snrs, 1), f"mean {np.mean(snrs):.2f}")


def oil_flow():
    rows = np.genfromtxt(args.oil_flow, delimiter=",", skip_header=1, dtype=str)
    return rows[:, :-1].astype(float), rows[:, -1]


def regimes():
    cells, regime = oil_flow()
    save(cells)

    def strays():
        fit(sources=2, hidden=40, restarts=4)
        places = found_sources()
        return int((regime[KDTree(places).query(places, 2)[1][:, 1]] != regime).sum())
    print("Oil flow, rows nearest to another regime:", [strays() for _ in range(5)])


def gaps():
    def teacher():
        generate("teacher")
        return numbers("data.csv")

    def errors(cells):
        cells = (cells - cells.mean(0)) / cells.std(0)
        hidden = random.random(cells.shape) < 0.2
        shown = np.where(hidden, np.nan, cells)
        save(shown)
        rmse = lambda filled: np.sqrt(np.mean((filled - cells)[hidden] ** 2))
        result = [rmse(imputer.fit_transform(shown)) for imputer in (IterativeImputer(), KNNImputer())]
        for restarts in (1, 4):
            fit(restarts=restarts)
            filled = numbers("fit/filled.csv")
            result += [rmse(filled), np.mean((np.abs(filled - cells) < 2 * numbers("fit/filled_sd.csv"))[hidden])]
        return result

    print("20% hidden: RMSE of the iterative and k-NN imputers; RMSE and ±2 sd coverage with 1 restart, and with 4")
    for name, make, masks in ("teachers", teacher, 5), ("wine", lambda: load_wine().data, 10), ("oil flow", lambda: oil_flow()[0], 2):
        if name != "oil flow" or args.oil_flow:
            print(f"  {name}:", np.round(np.mean([errors(make()) for _ in range(masks)], 0), 3))


def real_counts():
    for name, cells in ("wine", load_wine().data), ("oil flow", oil_flow()[0]):
        save(cells)
        print(f"{name}, (units, sources) over five seeds:", [counts(fit()) for _ in range(5)])


tasks = {task.__name__: task for task in (teachers, long_teacher, very_long_teachers, wide_teachers, linear, noise_columns, helix, mixture, regimes, gaps, real_counts)}
parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("cli", type=lambda path: Path(path).resolve())
parser.add_argument("tasks", nargs="*", help=", ".join(tasks))
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--oil-flow", help="Bishop and James's table: a header, 12 columns and the regime")
args = parser.parse_args()
warnings.simplefilter("ignore")  # the iterative imputer's, about its own convergence
for name in args.tasks or [name for name in tasks if args.oil_flow or name not in ("regimes", "real_counts")]:
    random = np.random.default_rng([args.seed, *name.encode()])
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        tasks[name]()
