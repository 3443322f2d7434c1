import itertools
import math


def fill_in(x: list[int | None], codes: list[list[int]], lam: float, r: float) -> list[float]:
    """The picture x, with each missing pixel replaced by its chance of being lit, given the pixels that are seen.

    x[d] is None if pixel d is missing, and codes[l][d] is 1 if code l covers it.
    Each bit is on with the prior chance r. There are few codes, so list the states.
    """
    rho = 1 / (1 + math.exp(-lam))
    pixels = range(len(x))
    weighted = []
    for z in itertools.product([0, 1], repeat=len(codes)):
        chances = [rho if any(bit and code[d] for bit, code in zip(z, codes)) else 1 - rho for d in pixels]
        prior = math.prod((r if bit else 1 - r) for bit in z)
        likelihood = math.prod(chances[d] if x[d] else 1 - chances[d] for d in pixels if x[d] is not None)
        weighted.append((prior * likelihood, chances))
    evidence = sum(weight for weight, _ in weighted)
    lit = [sum(weight * chances[d] for weight, chances in weighted) / evidence for d in pixels]
    return [lit[d] if pixel is None else pixel for d, pixel in enumerate(x)]
