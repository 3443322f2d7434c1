"""Runs and times the Python peers. Each line of input is a job's name and its .npy files, as JSON."""

import json
import sys
from importlib.metadata import version
from time import perf_counter

import lap
import numpy as np
import numpy_hfm
from scipy.optimize import linear_sum_assignment
from scipy.special import expit
from sklearn.neural_network import BernoulliRBM


def timed(work):
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def e_step(x, theta):
    seconds, (_, joint) = timed(lambda: numpy_hfm.e_step(x, theta))
    return {"seconds": seconds, "quality": joint}


def fit(x, features):
    seconds, objective = timed(lambda: numpy_hfm.fit(x, int(features[0])))
    return {"seconds": seconds, "quality": objective}


def monte_carlo(x, settings):
    seconds, joint = timed(lambda: numpy_hfm.monte_carlo_em(x, *map(int, settings)))
    return {"seconds": seconds, "quality": joint}


def rbm_epoch(x, settings):
    features, batch_size, rate = settings.tolist()
    rbm = BernoulliRBM(int(features), batch_size=int(batch_size), learning_rate=rate, n_iter=1, random_state=1)
    seconds, _ = timed(lambda: rbm.fit(x))
    rebuilt = expit((rbm.transform(x) > 0.5) @ rbm.components_ + rbm.intercept_visible_)
    return {"seconds": seconds, "quality": float(((rebuilt > 0.5) != x).mean())}


def assignment(solve, x, weights, states):
    """Centring the scores can speed a solver up or slow it down, so it gets the quicker of the two."""

    def best(centred):
        gains = x @ weights.T
        scores = (gains - centred * gains.mean(0)) @ (states - centred * states.mean(0)).T
        return solve(-scores.astype(np.float64))

    seconds, chosen = min((timed(lambda: best(centred)) for centred in (0, 1)), key=lambda trial: trial[0])
    return {"seconds": seconds, "quality": float(((x @ weights.T) * states[chosen]).sum(1).mean(dtype=np.float64))}


JOBS = {
    "versions": lambda: {name: version(name) for name in ("numpy", "scipy", "scikit-learn", "lap")},
    "e-step": e_step,
    "fit": fit,
    "monte-carlo": monte_carlo,
    "rbm-epoch": rbm_epoch,
    "scipy-assignment": lambda *arrays: assignment(lambda costs: linear_sum_assignment(costs)[1], *arrays),
    "lap-assignment": lambda *arrays: assignment(lambda costs: lap.lapjv(costs)[1], *arrays),
}

for line in sys.stdin:
    name, *paths = json.loads(line)
    print(json.dumps(JOBS[name](*map(np.load, paths))), flush=True)
