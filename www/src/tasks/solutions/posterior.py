import math


def posterior(x: list[int], states: list[list[int]], codes: list[list[int]], lam: float, r: float) -> list[float]:
    """p(z | x) for each z in states, which lists them all.

    Each bit is on with the prior chance r. You can call log_likelihood(x, z, codes, lam).
    """
    joints = []
    for z in states:
        prior = r ** sum(z) * (1 - r) ** (len(z) - sum(z))
        joints.append(prior * math.exp(log_likelihood(x, z, codes, lam)))
    evidence = sum(joints)
    return [joint / evidence for joint in joints]
