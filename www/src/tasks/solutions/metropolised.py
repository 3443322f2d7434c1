import random


def metropolised(bit: int, p: float) -> int:
    """The bit's next value under the metropolised rule, if its conditional chance of being on is p.

    p is never 0 or 1.
    """
    if p == 0.5:
        return int(random.random() < p)
    here, there = (p, 1 - p) if bit else (1 - p, p)
    return 1 - bit if random.random() < there / here else bit
