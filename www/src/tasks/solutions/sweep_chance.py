def sweep_chance(x: list[int], z: list[int], new: list[int], codes: list[list[int]], lam: float, r: float) -> float:
    """The chance that one Gibbs sweep takes the state z to the state new.

    The sweep redraws bit 0, then bit 1, and so on.
    You can call conditional(x, z, l, codes, lam, r), which is the chance that bit l is on given the other bits of z.
    """
    now = list(z)
    chance = 1.0
    for l in range(len(z)):
        p = conditional(x, now, l, codes, lam, r)
        chance *= p if new[l] else 1 - p
        now[l] = new[l]
    return chance
