export const count = (value: number) => value.toLocaleString("en");

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number, digits = share > 0 && share < 0.1 ? 2 : 1) =>
  share === 0 ? "0%" : `${(100 * share).toFixed(digits)}%`;

/** With a true minus sign. */
export const signedNumber = (value: number, digits = 0) => value.toFixed(digits).replace("-", "−");
