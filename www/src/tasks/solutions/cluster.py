def cluster(rows: list[list[int]], pi: list[float], mu: list[list[float]], iterations: int) -> tuple[list[float], list[list[float]]]:
    """pi and mu after so many iterations of EM, each an E-step and then an M-step.

    You can call responsibilities(x, pi, mu) and m_step(rows, q, alpha). Take alpha = 1.
    """
    for _ in range(iterations):
        q = [responsibilities(x, pi, mu) for x in rows]
        pi, mu = m_step(rows, q, 1)
    return pi, mu
