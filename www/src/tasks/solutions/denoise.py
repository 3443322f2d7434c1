import math


def denoise(x: list[int], codes: list[list[int]], lam: float, r: float, sweeps: int) -> list[float]:
    """Each pixel's chance of being lit, averaged over the posterior.

    Start with every bit off, burn in for so many sweeps, and average over as many more.
    You can call sweep(x, z, codes, lam, r), which returns the new z.
    """
    z = [0] * len(codes)
    for _ in range(sweeps):
        z = sweep(x, z, codes, lam, r)
    mean = [0.0] * len(x)
    for _ in range(sweeps):
        z = sweep(x, z, codes, lam, r)
        for d in range(len(x)):
            field = 1 if any(z[l] and codes[l][d] for l in range(len(z))) else -1
            mean[d] += 1 / (1 + math.exp(-lam * field)) / sweeps
    return mean
