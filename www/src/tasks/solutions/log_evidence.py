import math


def log_evidence(rows: list[list[int]], pi: list[float], mu: list[list[float]]) -> float:
    """The log-likelihood that EM climbs: the sum of ln p(x) over the rows.

    pi[k] is the prior chance of class k, and mu[k][d] is its chance of a 1 in place d.
    A row may be so long that p(x) itself rounds to 0.
    """
    total = 0.0
    for x in rows:
        logs = [
            math.log(pi[k]) + sum(math.log(mu[k][d] if x[d] else 1 - mu[k][d]) for d in range(len(x)))
            for k in range(len(pi))
        ]
        # With the largest term taken out, the sum is at least 1.
        top = max(logs)
        total += top + math.log(sum(math.exp(value - top) for value in logs))
    return total
