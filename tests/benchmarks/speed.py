"""purelin beside its peers: python tests/benchmarks/speed.py, after pip install ".[benchmark]".

Commands are timed as whole processes, taking turns, and the median of several runs counts.
Exits with 1 if a ratio is over its target.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from operator import mul
from pathlib import Path
from statistics import median

from river import linear_model, optim

from purelin import Matrix, fit
from purelin.delta_rule import delta_rule

CASES = Path(__file__).parent.parent / "cases"
PURELIN = [sys.executable, "-m", "purelin"]
NUMPY = """
import sys, numpy as np
data = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
print(np.linalg.lstsq(np.c_[np.ones(len(data)), data[:, :-1]], data[:, -1], rcond=None)[0])
"""
SCIKIT_LEARN = """
import sys, pandas as pd
from sklearn.linear_model import LinearRegression
data = pd.read_csv(sys.argv[1])
model = LinearRegression().fit(data.iloc[:, :-1], data.iloc[:, -1])
print(model.intercept_, model.coef_)
"""
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
CHECKS = {
    "delta_homework": ["delta_rounded", "delta_slip", "delta_bias_last", "delta_batch"],
    "calories_step": ["calories_slide", "calories_sign", "calories_unchanged"],
    "dosage": ["dosage_slide"],
    "heart": ["heart_log10"],
}
missed = []


def rows(n):
    draw = random.Random(0).uniform
    X = [[round(draw(-1, 1), 4) for _ in range(5)] for _ in range(n)]
    return X, [round(1 + sum(x) + draw(-1, 1), 4) for x in X]


def saved(folder, n):
    path = Path(folder, f"{n}.csv")
    lines = (",".join(map(str, [*x, y])) for x, y in zip(*rows(n)))
    path.write_text("a,b,c,d,e,y\n" + "\n".join(lines))
    return path


def medians(*jobs, runs=15):
    """On a shared machine, the fastest run is whichever met a quiet moment."""
    times = [[] for _ in jobs]
    for _ in range(runs):
        for k, job in enumerate(jobs):
            start = time.perf_counter()
            job() if callable(job) else finish(job)
            times[k].append(time.perf_counter() - start)
    return list(map(median, times))


def finish(command):
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode in (0, 1) and not ran.stderr, ran.stderr


def compare(what, ours, theirs, target):
    print(f"{what:<58} {ours:7.3f} {theirs:7.3f}  {ours / theirs:5.2f}× (at most {target}×)")
    missed.extend([what] * (ours > target * theirs))


def commands(folder):
    small, large, larger = (saved(folder, n) for n in (100, 100_000, 200_000))
    times = medians([*PURELIN, "fit", small], [sys.executable, "-c", NUMPY, small])
    compare("100 rows: fit, numpy (s)", *times, 0.75)
    ours, theirs, doubled = medians(
        [*PURELIN, "fit", large],
        [sys.executable, "-c", SCIKIT_LEARN, large],
        [*PURELIN, "fit", larger],
    )
    compare("100,000 rows: fit, pandas + scikit-learn (s)", ours, theirs, 0.6)
    compare("200,000 rows, 100,000 rows: fit (s)", doubled, ours, 2.3)
    peak = subprocess.check_output([sys.executable, "-c", PEAK, *PURELIN, "fit", large])
    compare("100,000 rows: peak memory, limit (MB)", float(peak), 200, 1)
    for problem, sheets in CHECKS.items():
        path = CASES / f"{problem}.toml"
        checks = [[*PURELIN, "check", path, CASES / f"{sheet}.md"] for sheet in sheets]
        fitting, *checking = medians([*PURELIN, "fit", path], *checks)
        compare(f"{problem}: slowest check, fit (s)", max(checking), fitting, 3)


def one_epoch():
    X, y = rows(100_000)
    with_ones, named = [[1.0, *x] for x in X], [dict(enumerate(x)) for x in X]
    matrix = Matrix(with_ones, exact=False)

    def bare():
        w = [0.0] * 6
        for x, t in zip(with_ones, y):
            net = sum(map(mul, w, x))
            w = [w_i + 0.01 * (t - net) * x_i for w_i, x_i in zip(w, x)]

    def river():
        model = linear_model.LinearRegression(optim.SGD(0.005), intercept_lr=0.005)
        for x, t in zip(named, y):
            model.learn_one(x, t)

    epoch, call, loop, peer = medians(
        lambda: list(delta_rule(matrix, y, [0.0] * 6, 0.01, 1)),
        lambda: fit(X, y, "delta-rule", rate=0.01, epochs=1),
        bare,
        river,
    )
    compare("delta-rule epoch, bare loop (s)", epoch, loop, 2)
    compare("delta-rule epoch, river (s)", epoch, peer, 1)
    print(f"The whole call of fit, which also checks the input and finds the loss: {call:.3f} s")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the peers come compiled, too
    with tempfile.TemporaryDirectory() as folder:
        commands(folder)
    one_epoch()
    sys.exit(bool(missed))
