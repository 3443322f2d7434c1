export const more = {
  fill_in: {
    at: ["gibbs-homework", "write-fill-in"],
    body: `def evidence(x):
    total = 0
    for number in range(2 ** len(codes)):
        on = [code for l, code in enumerate(codes) if number >> l & 1]
        seen = [(v, max([0] + [code[d] for code in on])) for d, v in enumerate(x) if v is not None]
        fit = math.prod(1 / (1 + math.exp(-lam if v == made else lam)) for v, made in seen)
        total += r ** len(on) * (1 - r) ** (len(codes) - len(on)) * fit
    return total
return [evidence(x[:d] + [1] + x[d + 1:]) / evidence(x) if v is None else v for d, v in enumerate(x)]`,
    slips: [
      ["prior has been forgotten", /total \+= .*/, "total += fit"],
      ["add up to 1", " / evidence(x)", ""],
    ],
  },
  sweep_chance: {
    at: ["gibbs-homework", "write-sweep-chance"],
    body: `ps = [conditional(x, new[:l] + z[l:], l, codes, lam, r) for l in range(len(z))]
return math.prod(abs(1 - bit - p) for bit, p in zip(new, ps))`,
    head: "import math\n",
    slips: [
      ["stale", "new[:l] + z[l:]", "z"],
      ["earlier bits only", "new[:l] + z[l:]", "new"],
      ["ends off", "abs(1 - bit - p)", "p"],
      ["order matters", "new[:l] + z[l:]", "z[:l] + new[l:]"],
    ],
  },
  redraw_pair: {
    at: ["gibbs-homework", "write-pair"],
    body: `def score(pair):
    z[k], z[l] = pair
    return log_likelihood(x, z, codes, lam) + sum(pair) * math.log(r / (1 - r)) - math.log(random.expovariate(1))
z[k], z[l] = max([(0, 0), (0, 1), (1, 0), (1, 1)], key=score)
return z`,
    slips: [
      ["prior has been forgotten", "r / (1 - r)", "1"],
      ["that is off", "r / (1 - r)", "r"],
      ["other bits keep", "def score", "z = [0 for _ in z]\ndef score"],
      ["No coin", "random.expovariate(1)", "1"],
    ],
  },
  log_evidence: {
    at: ["em-homework", "write-evidence"],
    body: `joint = lambda x, p, row: Decimal(p) * math.prod(Decimal(m if v else 1 - m) for m, v in zip(row, x))
return sum(float(sum(joint(x, p, row) for p, row in zip(pi, mu)).ln()) for x in rows)`,
    head: "from decimal import Decimal\n",
    slips: [
      ["prior has been forgotten", "Decimal(p) * ", ""],
      ["best class alone", "float(sum(", "float(max("],
      ["mean over the rows", " for x in rows)", " for x in rows) / len(rows)"],
      ["A 0 has a chance", "else 1 - m", "else 1"],
    ],
  },
  hard_iteration: {
    at: ["em-homework", "write-hard-em"],
    body: `soft = [responsibilities(x, pi, mu) for x in rows]
return m_step(rows, [[share == max(q) for share in q] for q in soft], 1)`,
    slips: [
      ["soft EM", "share == max(q)", "share"],
      ["prior has been forgotten", "(x, pi, mu)", "(x, [1] * len(pi), mu)"],
    ],
  },
  complete: {
    at: ["em-homework", "write-completion"],
    body: `w = list(pi)
for d, v in enumerate(x):
    if v is not None: w = [a * (row[d] if v else 1 - row[d]) for a, row in zip(w, mu)]
return [math.sumprod(w, column) / sum(w) if v is None else v for v, column in zip(x, zip(*mu))]`,
    slips: [
      ["counted as a 0", "if v is not None: ", ""],
      ["prior has been forgotten", "list(pi)", "[1] * len(pi)"],
      ["add up to 1", " / sum(w)", ""],
      ["as certain", "return", "w = [k == w.index(max(w)) for k in range(len(w))]\nreturn"],
    ],
  },
  metropolised: {
    at: ["why-gibbs", "write-flip"],
    body: `t = math.log(p / (1 - p)) * (1 - 2 * bit)
if t == 0: return random.getrandbits(1)
return bit ^ (random.expovariate(1) > -t)`,
    head: "import math\n",
    slips: [
      ["plain Gibbs draw", /return bit.*/, "return random.choices([0, 1], [1 - p, p])[0]"],
      ["upside down", "> -t", "> t"],
      ["sometimes be made", "random.expovariate(1)", "0"],
      ["lockstep", "t == 0", "False"],
    ],
  },
};
