import math
import random


def redraw_pair(x: list[int], z: list[int], k: int, l: int, codes: list[list[int]], lam: float, r: float) -> list[int]:
    """The state z, after bits k and l have been drawn together from their posterior, given x and the other bits.

    Each bit is on with the prior chance r.
    You can call log_likelihood(x, z, codes, lam), and anything in the module random.
    """
    states, weights = [], []
    for a in (0, 1):
        for b in (0, 1):
            new = list(z)
            new[k], new[l] = a, b
            prior = r ** (a + b) * (1 - r) ** (2 - a - b)
            states.append(new)
            weights.append(prior * math.exp(log_likelihood(x, new, codes, lam)))
    return random.choices(states, weights)[0]
