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
  const random = generator(1);
  const [latents, entries] = [Int8Array.from(start.latents), Int8Array.from(start.codes)];
  const codes = entries.length / columns;
  const spins = Int8Array.from(values, (x) => 2 * x - 1);
  const reach = codes + 2;
  const table = Float64Array.from({ length: 2 * reach + 1 }, (_, at) => -Math.log1p(Math.exp(-lambda * (at - reach))));
  const counts = spins.map((spin, at) => {
    let field = 0;
    for (let code = 0; code < codes; code++) field += latents[Math.floor(at / columns) * codes + code] * entries[code * columns + (at % columns)];
    return spin * field + reach;
  });

  function scanLatents() {
    for (let row = 0; row < rows; row++) {
      for (let code = 0; code < codes; code++) {
        const [change, first, entry] = [1 - 2 * latents[row * codes + code], row * columns, code * columns];
        let gain = 0;
        for (let j = 0; j < columns; j++) {
          const count = counts[first + j];
          gain += table[count + change * spins[first + j] * entries[entry + j]] - table[count];
        }
        if (random() * (1 + Math.exp(-gain)) >= 1) continue;
        latents[row * codes + code] += change;
        for (let j = 0; j < columns; j++) counts[first + j] += change * spins[first + j] * entries[entry + j];
      }
    }
  }

  /** Goes along the rows for a whole code at a time, since its entries are independent and memory lies that way. */
  function scanCodes() {
    const [scores, changes] = [entryValues.map(() => new Float64Array(columns)), new Int8Array(columns)];
    for (let code = 0; code < codes; code++) {
      const entry = code * columns;
      for (const [index, value] of entryValues.entries()) {
        const score = scores[index].fill(0);
        for (let row = 0, first = 0; row < rows; row++, first += columns) {
          if (latents[row * codes + code] === 0) continue;
          for (let j = 0; j < columns; j++) score[j] += table[counts[first + j] + (value - entries[entry + j]) * spins[first + j]];
        }
      }
      for (let j = 0; j < columns; j++) {
        const noisy = scores.map((score) => score[j] - Math.log(-Math.log(random())));
        changes[j] = entryValues[noisy.indexOf(Math.max(...noisy))] - entries[entry + j];
        entries[entry + j] += changes[j];
        if (changes[j] === 0) continue;
        for (let row = 0, at = j; row < rows; row++, at += columns) counts[at] += latents[row * codes + code] * changes[j] * spins[at];
      }
    }
  }
  return {
    sweep() {
      scanLatents();
      scanCodes();
    },
    reconstruction: () => values.map((_, at) => 0.5 + Math.sign((counts[at] - reach) * spins[at]) / 2),
  };
}
