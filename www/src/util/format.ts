// Formats numbers and words for the reader.

export const count = (value: number) => value.toLocaleString("en");

export const pluralOf = (noun: string) => `${noun}${noun.endsWith("s") ? "es" : "s"}`;

export const plural = (value: number, noun: string) => `${count(value)} ${value === 1 ? noun : pluralOf(noun)}`;

export const percent = (share: number, digits = share > 0 && share < 0.1 ? 2 : 1) =>
  share === 0 ? "0%" : `${(100 * share).toFixed(digits)}%`;

/** Formats a number with a true minus sign, rather than a hyphen. */
export const signedNumber = (value: number, digits = 0) => value.toFixed(digits).replace("-", "−");

export const capitalised = (text: string) => text.replace(/^./, (first) => first.toUpperCase());

/** The names "1", "2" and so on, each after a prefix. */
export const numberedNames = (length: number, prefix = "") =>
  Array.from({ length }, (_, index) => `${prefix}${index + 1}`);

/** Quotes something that the reader gave, cut short if it is long. */
export const quoted = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
