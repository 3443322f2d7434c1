// Finds the words in which two wordings of a question differ.

const WORD = /(−?\d+(?:\.\d+)?|[\p{L}\p{M}]+|\S)/gu;
/** Beyond this many pairs of words, all that lies between the first difference and the last counts as changed. */
const MOST_PAIRS = 250_000;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/** For each word of `one`, whether it is outside a longest subsequence that it shares with `other`. */
function unshared(one: string[], other: string[]): boolean[] {
  const shortest = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < shortest && one[start] === other[start]) start++;
  while (start + end < shortest && one.at(-1 - end) === other.at(-1 - end)) end++;
  const [a, b] = [one.slice(start, one.length - end), other.slice(start, other.length - end)];
  const isOwn = one.map((_, index) => index >= start && index < one.length - end);
  if (a.length * b.length > MOST_PAIRS) return isOwn;

  const lengths = new Uint32Array((a.length + 1) * (b.length + 1));
  const from = (i: number, j: number) => lengths[i * (b.length + 1) + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      lengths[i * (b.length + 1) + j] =
        a[i] === b[j] ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    const isShared = a[i] === b[j];
    if (isShared) isOwn[start + i] = false;
    [i, j] = isShared ? [i + 1, j + 1] : from(i + 1, j) >= from(i, j + 1) ? [i + 1, j] : [i, j + 1];
  }
  return isOwn;
}

/** The words of one text and the spaces between them, each with whether the other text lacks it there. */
export function compared(one: string, other: string): { word: string; isOwn: boolean }[] {
  const isOwn = unshared(wordsIn(one), wordsIn(other));
  return one.split(WORD).map((word, index) => ({ word, isOwn: index % 2 === 1 && isOwn[index >> 1] === true }));
}
