// A reading is a named value that a figure offers to a lesson's formulas.

/** A list is indexed from 1, and a table by the names of its entries. */
export type Reading = number | string | boolean | readonly Reading[] | { readonly [name: string]: Reading };

export type Readings = Record<string, Reading | undefined>;

/** How a reading is written, with #1 and #2 for its indices, what it means, and how it is read from a figure. */
export type SymbolDefinition<From> = [tex: string, meaning: string, read: (from: From) => Reading | undefined];

export type Symbols<From = never> = Record<string, SymbolDefinition<From>>;

export const readingsOf = <From>(symbols: Symbols<From>, from: From): Readings =>
  Object.fromEntries(Object.entries(symbols).map(([name, [, , read]]) => [name, read(from)]));

/** The whole numbers from 1 to `count`. */
export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
