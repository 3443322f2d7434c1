import math


def lower_bound(x: list[int], q: list[float], pi: list[float], mu: list[list[float]]) -> float:
    """The lower bound on ln p(x) for one row, which has the share q[k] in class k.

    A share may be 0.
    """
    total = 0.0
    for k in range(len(pi)):
        if q[k] > 0:
            likelihood = sum(math.log(mu[k][d] if x[d] else 1 - mu[k][d]) for d in range(len(x)))
            total += q[k] * (math.log(pi[k]) + likelihood - math.log(q[k]))
    return total
