// Plain cell-by-cell Gibbs samplers with λ fixed and flat priors, as peers for benchmarks.

export function generator(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
}

function transposed(cells, rows, columns) {
  return cells.map((_, at) => cells[(at % rows) * columns + Math.floor(at / rows)]);
}

/** Each line's bits are one integer. A bit's votes come from the cells that it alone would cover. */
export function minimalSampler({ values, rows, columns }, codes, lambda) {
  const random = generator(1);
  const spins = Int8Array.from(values, (x) => 2 * x - 1);
  const spinsByColumn = transposed(spins, rows, columns);
  const [latents, entries] = [rows, columns].map((count) => new Uint8Array(count).map(() => random() * 2 ** codes));
  function scan(lines, across, cells) {
    const length = across.length;
    for (let line = 0; line < lines.length; line++) {
      for (let code = 0; code < codes; code++) {
        const [bit, start] = [1 << code, line * length];
        const withBit = lines[line] | bit;
        let votes = 0;
        for (let at = 0; at < length; at++) if ((across[at] & withBit) === bit) votes += cells[start + at];
        lines[line] = random() * (1 + Math.exp(-lambda * votes)) < 1 ? withBit : withBit - bit;
      }
    }
  }
  return {
    sweep() {
      scan(latents, entries, spins);
      scan(entries, latents, spinsByColumn);
    },
    reconstruction: () => values.map((_, at) => (latents[Math.floor(at / columns)] & entries[at % columns] ? 1 : 0)),
  };
}

/** Keeps each cell's count x̃ Σ z u, and looks log σ(λ count) up in a table. It starts from a given state. */
export function additiveSampler({ values, rows, columns }, start, entryValues, lambda) {
  const [latents, entries] = [Int8Array.from(start.latents), Int8Array.from(start.codes)];
  const codes = entries.length / columns;
  const spins = Int8Array.from(values, (x) => 2 * x - 1);
  const reach = codes + 2;
  const table = Float64Array.from({ length: 2 * reach + 1 }, (_, at) => -Math.log1p(Math.exp(-lambda * (at - reach))));
  const counts = spins.map((spin, at) => {
    const [row, column] = [Math.floor(at / columns), at % columns];
    let field = 0;
    for (let code = 0; code < codes; code++) field += latents[row * codes + code] * entries[code * columns + column];
    return spin * field + reach;
  });
  const state = { rows, columns, codes, latents, entries, spins, counts, table, random: generator(1) };
  return {
    sweep() {
      scanLatents(state);
      for (let code = 0; code < codes; code++) scanCode(state, code, entryValues);
    },
    reconstruction: () => values.map((_, at) => 0.5 + Math.sign((counts[at] - reach) * spins[at]) / 2),
  };
}

function scanLatents({ rows, columns, codes, latents, entries, spins, counts, table, random }) {
  for (let site = 0; site < rows * codes; site++) {
    const change = 1 - 2 * latents[site];
    const first = ((site / codes) | 0) * columns;
    const entry = (site % codes) * columns;
    let gain = 0;
    for (let j = 0; j < columns; j++) {
      const count = counts[first + j];
      gain += table[count + Math.imul(change, Math.imul(spins[first + j], entries[entry + j]))] - table[count];
    }
    if (random() * (1 + Math.exp(-gain)) >= 1) continue;
    latents[site] += change;
    for (let j = 0; j < columns; j++)
      counts[first + j] += Math.imul(change, Math.imul(spins[first + j], entries[entry + j]));
  }
}

/** A code's entries are independent, so their scores are gathered row by row, the way that memory lies. */
function scanCode({ rows, columns, codes, latents, entries, spins, counts, table, random }, code, entryValues) {
  const scores = new Float64Array(entryValues.length * columns);
  const entry = code * columns;
  for (let row = 0; row < rows; row++) {
    if (latents[row * codes + code] === 0) continue;
    for (let index = 0; index < entryValues.length; index++) {
      const value = entryValues[index];
      for (let j = 0, at = row * columns; j < columns; j++, at++) {
        scores[index * columns + j] += table[counts[at] + Math.imul(value - entries[entry + j], spins[at])];
      }
    }
  }
  for (let j = 0; j < columns; j++) {
    let [best, change] = [Number.NEGATIVE_INFINITY, 0];
    for (let index = 0; index < entryValues.length; index++) {
      const noisy = scores[index * columns + j] - Math.log(-Math.log(random()));
      if (noisy > best) [best, change] = [noisy, entryValues[index] - entries[entry + j]];
    }
    entries[entry + j] += change;
    for (let row = 0, at = j; change !== 0 && row < rows; row++, at += columns) {
      counts[at] += Math.imul(latents[row * codes + code], Math.imul(change, spins[at]));
    }
  }
}
