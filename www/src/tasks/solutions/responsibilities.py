import math


def responsibilities(x: list[int], pi: list[float], mu: list[list[float]]) -> list[float]:
    """p(k | x) for each class k.

    pi[k] is the prior chance of class k, and mu[k][d] is its chance of a 1 in place d.
    """
    logs = [
        math.log(pi[k]) + sum(math.log(mu[k][d] if x[d] else 1 - mu[k][d]) for d in range(len(x)))
        for k in range(len(pi))
    ]
    # Only ratios matter, and this keeps a long product from rounding to 0.
    joints = [math.exp(value - max(logs)) for value in logs]
    return [joint / sum(joints) for joint in joints]
