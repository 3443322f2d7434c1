import math


def complete(x: list[int | None], pi: list[float], mu: list[list[float]]) -> list[float]:
    """The row x, with each missing cell replaced by its chance of being 1, given the cells that are seen.

    x[d] is None if cell d is missing.
    pi[k] is the prior chance of class k, and mu[k][d] is its chance of a 1 in place d.
    """
    classes, places = range(len(pi)), range(len(x))
    joints = [pi[k] * math.prod(mu[k][d] if x[d] else 1 - mu[k][d] for d in places if x[d] is not None) for k in classes]
    shares = [joint / sum(joints) for joint in joints]
    return [sum(shares[k] * mu[k][d] for k in classes) if x[d] is None else x[d] for d in places]
