import math


def gradient(states: list[list[int]], rows: list[int], lit: list[int], a: float, w: list[float]) -> list[float]:
    """The slopes of Q for one pixel: along its bias a, and then along each weight w[i].

    rows[m] pictures have the state states[m], and the pixel is lit in lit[m] of them.
    """
    slopes = [0.0] * (1 + len(w))
    for s, count, ones in zip(states, rows, lit):
        h = a + sum(s_i * w_i for s_i, w_i in zip(s, w))
        surprise = ones - count / (1 + math.exp(-h))
        for i, s_i in enumerate([1, *s]):
            slopes[i] += s_i * surprise
    return slopes
