import math


def log_likelihood(x: list[int], z: list[int], codes: list[list[int]], lam: float) -> float:
    """ln p(x | z).

    x[d] is pixel d, z[l] is hidden bit l, and codes[l][d] is 1 if code l covers pixel d.
    """
    total = 0.0
    for d in range(len(x)):
        covered = any(z[l] and codes[l][d] for l in range(len(z)))
        field = 1 if covered else -1
        sign = 2 * x[d] - 1
        total += math.log(1 / (1 + math.exp(-lam * sign * field)))
    return total
