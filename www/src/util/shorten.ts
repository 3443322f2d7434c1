// Shortens names so that they can still be told apart. A survey's questions often share a long start or end.

/** Chinese and Japanese have no spaces, so each sign counts as a word. A very long word counts as several. */
const WORDS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}]{1,12}|\d{1,8}|./gsu;
/** A start is enough to know a name by if it shows this many letters of the word that sets the name apart. */
const TELLING = 4;
/** A stretch of fewer letters than this is hard to read, and is used only where it is needed. */
const READABLE = 16;
const MOST_FORKS = 6;

/** How many items two lists share at their start. */
function shared<Item>(a: readonly Item[], b: readonly Item[] = []): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

const cut = (letters: string[], longest: number) =>
  letters.length > longest
    ? `${letters
        .slice(0, Math.max(longest - 1, 0))
        .join("")
        .trimEnd()}…`
    : letters.join("");

/** A name as its words and the signs between them, with the places at which it parts from other names. */
interface Parted {
  words: string[];
  forks: number[];
}

/** In sorted order, what two names share is the least that any neighbours between them share. */
function parted(names: readonly string[]): Map<string, Parted> {
  const sorted = [...new Set(names)]
    .map((name) => {
      const words: string[] = name.match(WORDS) ?? [];
      return { name, words, key: words.join("\0"), forks: [] as number[] };
    })
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  for (const order of [sorted, sorted.toReversed()]) {
    let forks: number[] = [];
    for (const [index, { words, forks: own }] of order.entries()) {
      const fork = shared(words, order[index - 1]?.words);
      forks = index === 0 ? [] : [...forks.filter((earlier) => earlier < fork), fork];
      own.push(...forks);
    }
  }
  return new Map(
    sorted.map(({ name, words, forks }) => [name, { words, forks: [...new Set(forks)].sort((a, b) => a - b) }]),
  );
}

/** Shares the room among the stretches that begin at a name's last few forks. `share` is the most that one gets. */
function fromForks({ words, forks }: Parted, count: number, longest: number) {
  const starts = forks.slice(-count).map((fork) => Math.min(fork, words.length - 1));
  const parts = starts.map((start, index) => [...words.slice(start, starts[index + 1]).join("")]);
  const lead = starts[0] ? "…" : "";
  const sizeAt = (share: number) => parts.reduce((sum, { length }) => sum + Math.min(length, share), lead.length);
  let share = longest;
  while (share > 2 && sizeAt(share) > longest) share--;
  return { share, label: cut([...(lead + parts.map((part) => cut(part, share)).join(""))], longest) };
}

/** The labels that a name could have, from the most readable to the most telling. */
function* labelsOf(name: string, own: Parted, longest: number): Generator<string> {
  const [letters, { words, forks }] = [[...name], own];
  const telling = words.slice(0, forks.at(-1) ?? 0).join("").length + TELLING;
  if (letters.length <= longest || telling < longest || !forks.at(-1)) yield cut(letters, longest);
  if (letters.length <= longest || forks.length === 0) return;
  const most = Math.min(forks.length, MOST_FORKS);
  let count = 1;
  while (count < most && fromForks(own, count + 1, longest).share >= READABLE) count++;
  for (; count <= most; count++) yield fromForks(own, count, longest).label;
}

function shorten(names: readonly string[], all: Map<string, Parted>, longest: number): string[] {
  const choices = new Map([...all].map(([name, own]) => [name, [...labelsOf(name, own, longest)]]));
  const labelOf = (name: string) => choices.get(name)?.[0] ?? name;
  const clashing = () => {
    const uses = new Map<string, number>();
    for (const name of all.keys()) uses.set(labelOf(name), (uses.get(labelOf(name)) ?? 0) + 1);
    return [...all.keys()].filter((name) => labelOf(name) !== name && uses.get(labelOf(name)) !== 1);
  };
  for (let round = 0; round < MOST_FORKS; round++) {
    for (const labels of clashing().map((name) => choices.get(name) ?? [])) if (labels.length > 1) labels.shift();
  }
  const numbered = new Set(clashing());
  for (const [index, name] of names.entries()) {
    const number = `${index + 1}:`;
    if (numbered.delete(name)) choices.set(name, [number + cut([...labelOf(name)], longest - number.length)]);
  }
  return names.map(labelOf);
}

/** Each snapshot brings a new copy of the same names, so the work on the last few lists is kept by their text. */
const recent = new Map<string, { all: Map<string, Parted>; byLength: Map<number, string[]> }>();
const MOST_RECENT = 8;

/**
 * Cuts each name to at most `longest` letters. A name keeps its start if that is enough to know it by, and otherwise the
 * words at which it differs from the others. Different names that would still look alike get their numbers in the list.
 */
export function shortened(names: readonly string[], longest: number): readonly string[] {
  if (names.every(({ length }) => length <= longest)) return names;
  const key = names.join("\0");
  const work = recent.get(key) ?? { all: parted(names), byLength: new Map<number, string[]>() };
  recent.delete(key);
  recent.set(key, work);
  for (const old of [...recent.keys()].slice(0, -MOST_RECENT)) recent.delete(old);
  const short = work.byLength.get(longest) ?? shorten(names, work.all, longest);
  work.byLength.set(longest, short);
  return short;
}
