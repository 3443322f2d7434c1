import random


def sweep(x: list[int], z: list[int], codes: list[list[int]], lam: float, r: float) -> list[int]:
    """The state after each bit of z has been redrawn once.

    You can call conditional(x, z, l, codes, lam, r) and random.random().
    """
    new = list(z)
    for l in range(len(z)):
        p = conditional(x, new, l, codes, lam, r)
        new[l] = int(random.random() < p)
    return new
