// For each task: its chapter and exercise, a right body written otherwise than ours, and that body with each slip.
// A slip is some words of its diagnosis, and the change that makes it.

export const programs = {
  log_likelihood: {
    at: ["pictures", "write-likelihood"],
    body: `made = [max(bit * code[d] for bit, code in zip(z, codes)) for d in range(len(x))]
wrong = sum(a != b for a, b in zip(x, made))
return -len(x) * math.log1p(math.exp(-lam)) - lam * wrong`,
    slips: [
      ["sign is wrong", "a != b", "a == b"],
      ["likelihood itself", /return (.*)/, "return math.exp($1)"],
      ["field −1", /return .*/, "return sum(-math.log1p(math.exp(-lam * (2 * a - 1) * b)) for a, b in zip(x, made))"],
      [
        "dark pixel counts",
        /return .*/,
        "return sum(-math.log1p(math.exp(-lam * a * (2 * b - 1))) for a, b in zip(x, made))",
      ],
    ],
  },
  posterior: {
    at: ["bayes", "write-posterior"],
    body: `w = [math.prod(r if b else 1 - r for b in z) * math.exp(log_likelihood(x, z, codes, lam)) for z in states]
return tuple(v / math.fsum(w) for v in w)`,
    slips: [
      ["prior has been forgotten", "r if b else 1 - r", "1"],
      ["add up to 1", " / math.fsum(w)", ""],
      ["that is off", "else 1 - r", "else 1"],
    ],
  },
  conditional: {
    at: ["gibbs", "write-conditional"],
    body: `z[l] = 1
on = r * math.exp(log_likelihood(x, z, codes, lam))
z[l] = 0
off = (1 - r) * math.exp(log_likelihood(x, z, codes, lam))
return on / (on + off)`,
    slips: [
      ["sign is wrong", "return on", "return off"],
      ["prior has been forgotten", "z[l] = 1", "z[l], r = 1, 0.5"],
      ["no explaining away", "z[l] = 1", "z = [int(k == l) for k in range(len(z))]"],
      ["explaining itself away", "z[l] = 1", "if z[l]: return r\nz[l] = 1"],
      ["log-odds. Pass", "on / (on + off)", "math.log(on / off)"],
    ],
  },
  sweep: {
    at: ["gibbs", "write-sweep"],
    body: `old = z[:]
for l in random.sample(range(len(z)), len(z)):
    z[l] = conditional(x, z, l, codes, lam, r) > random.uniform(0, 1)
return z`,
    slips: [
      ["stale", "(x, z, l", "(x, old, l"],
      ["wrong way round", /for .*(\n.*) > /, "for l in range(len(z)):$1 < "],
      ["No coin", /for .*(\n.*) > .*/, "for l in range(len(z)):$1 > 0.5"],
      ["last bit", /for .*/, "for l in range(len(z) - 1):"],
    ],
  },
  metropolised: {
    at: ["why-gibbs", "write-flip"],
    body: `t = math.log(p / (1 - p)) * (1 - 2 * bit)
return bit ^ (random.expovariate(1) > -t)`,
    head: "import math\n",
    slips: [
      ["plain Gibbs draw", /return .*/, "return random.choices([0, 1], [1 - p, p])[0]"],
      ["upside down", "> -t", "> t"],
      ["sometimes be made", "random.expovariate(1)", "0"],
    ],
  },
  denoise: {
    at: ["denoising", "write-denoiser"],
    body: `path = [[0] * len(codes)]
while len(path) <= 2 * sweeps: path.append(sweep(x, path[-1][:], codes, lam, r))
rho = 1 / (1 + math.exp(-lam))
chance = lambda z, d: rho if any(b * u[d] for b, u in zip(z, codes)) else 1 - rho
return (sum(chance(z, d) for z in path[-sweeps:]) / sweeps for d in range(len(x)))`,
    slips: [
      ["is covered", /rho = .*/, "rho = 1"],
      ["a sum", " / sweeps", ""],
      ["being dark", "exp(-lam)", "exp(lam)"],
    ],
  },
  responsibilities: {
    at: ["coins", "write-e-step"],
    body: `w = [p * math.prod(m ** v * (1 - m) ** (1 - v) for m, v in zip(row, x)) for p, row in zip(pi, mu)]
return [v / sum(w) for v in w]`,
    slips: [
      ["prior has been forgotten", "p * math", "math"],
      ["add up to 1", " / sum(w)", ""],
      ["A 0 has a chance", " * (1 - m) ** (1 - v)", ""],
    ],
  },
  m_step: {
    at: ["coins", "write-m-step"],
    body: `pi, mu = [], []
for shares in zip(*q):
    pi.append(sum(shares) + alpha)
    mu.append([(alpha + sum(s for s, v in zip(shares, column) if v)) / (sum(shares) + 2 * alpha) for column in zip(*rows)])
return [[p / sum(pi) for p in pi], mu]`,
    slips: [
      ["by all the rows", "/ (sum(shares)", "/ (len(shares)"],
      ["not been normalised", " / sum(pi)", ""],
      ["2 × alpha", "2 * alpha", "alpha"],
      ["counts have been forgotten", "pi, mu = [], []", "pi, mu, alpha = [], [], 0"],
    ],
  },
  lower_bound: {
    at: ["why-em", "write-bound"],
    body: `joint = lambda p, row: p * math.prod(m if v else 1 - m for m, v in zip(row, x))
return sum(s * math.log(joint(p, row) / s) for s, p, row in zip(q, pi, mu) if s)`,
    slips: [
      ["That is Q", " / s)", ")"],
      ["wrong sign", " / s)", " * s)"],
      ["prior has been forgotten", "p * math", "math"],
    ],
  },
  cluster: {
    at: ["why-em", "write-em"],
    body: `if iterations == 0: return pi, mu
new = m_step(rows, list(map(lambda x: responsibilities(x, pi, mu), rows)), 1)
return cluster(rows, new[0], new[1], iterations - 1)`,
    slips: [
      ["Only one iteration", "iterations - 1", "0"],
      ["never updated", "new[0]", "pi"],
    ],
  },
  gradient: {
    at: ["em", "write-gradient"],
    body: `chance = lambda s: (1 + math.tanh((a + math.sumprod(s, w)) / 2)) / 2
gaps = [k - n * chance(s) for s, n, k in zip(states, rows, lit)]
return [sum(gaps)] + [math.sumprod(column, gaps) for column in zip(*states)]`,
    slips: [
      ["sign is wrong", "k - n * chance(s)", "n * chance(s) - k"],
      ["only the states", "math.sumprod(column, gaps)", "sum(gaps)"],
      ["bias has been left out", "a + math", "math"],
      ["as often as", "k - n *", "k / n -"],
    ],
  },
};
