import math


def conditional(x: list[int], z: list[int], l: int, codes: list[list[int]], lam: float, r: float) -> float:
    """The chance that bit l is on, given the picture x and the other bits of z.

    Bits and pixels count from 0, and codes[l][d] is 1 if code l covers pixel d.
    """
    t = math.log(r / (1 - r))
    for d in range(len(x)):
        explained = any(z[k] and codes[k][d] for k in range(len(z)) if k != l)
        if codes[l][d] and not explained:
            t += lam * (2 * x[d] - 1)
    return 1 / (1 + math.exp(-t))
