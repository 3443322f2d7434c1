def m_step(rows: list[list[int]], q: list[list[float]], alpha: float) -> tuple[list[float], list[list[float]]]:
    """The best pi and mu, if row n has the share q[n][k] in class k.

    For pi, each class gets alpha imaginary rows.
    For mu[k][d], it gets alpha imaginary ones and alpha imaginary zeros.
    """
    classes, places = range(len(q[0])), range(len(rows[0]))
    counts = [sum(shares[k] for shares in q) for k in classes]
    pi = [(counts[k] + alpha) / (len(rows) + alpha * len(counts)) for k in classes]
    ones = [[sum(shares[k] * x[d] for x, shares in zip(rows, q)) for d in places] for k in classes]
    mu = [[(ones[k][d] + alpha) / (counts[k] + 2 * alpha) for d in places] for k in classes]
    return pi, mu
