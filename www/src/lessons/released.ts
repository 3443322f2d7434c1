// An earlier release had lessons in numbered parts. Its links and its stored progress name a part by that number.

/** For each part in order, the heading or the block that has taken its place. A chapter of another name comes first. */
const PLACES: Record<string, string[]> = {
  pictures: ["a-whole-digit", "how-sure", "too-sure", "best-bits", "one-pixel", "best-lambda"],
  gibbs: ["the-chain", "where-it-goes", "why-gibbs/a-bolder-rule", "by-hand", "close-enough"],
  digits: ["how-many-bars", "three-kinds", "error-by-codes", "fewer-codes", "count-votes"],
  denoising: ["how-clean", "holes", "implied-noise", "breaking-point"],
  stuck: ["who-wins", "tilting-the-landscape", "heat", "giving-up-on-sampling", "no-search", "melt"],
  layers: ["which-layer", "tumours", "a-network", "cells", "read-the-map", "from-above"],
  prior: ["likeliest-level", "two-entropies", "a-sharp-change", "most-relevant", "last-feature"],
  em: [
    "the-whole-algorithm",
    "where-it-peaks",
    "where-a-feature-starts",
    "hard-and-soft",
    "bit-log-odds",
    "mixed-shapes",
  ],
  handwriting: ["held-out", "the-price-of-detail", "do-features-stay-put", "cure", "why-not-training"],
  personality: ["how-many-traits", "joining-two-data-sets", "first-trait", "worth-a-bit"],
  "all-at-once": ["anything-learned", "fashion", "growing", "strangers", "same-score", "best-deal"],
};

const moved = Object.entries(PLACES).flatMap(([lesson, places]) =>
  places.map((place, index) => ({
    part: `${lesson}/${index + 1}`,
    place: place.includes("/") ? place : `${lesson}/${place}`,
  })),
);

/** The chapter and the anchor that have replaced a part. */
export const placeOfPart = (lesson: string, part: string) =>
  moved.find((move) => move.part === `${lesson}/${part}`)?.place.split("/");

/** The key under which the earlier release stored the progress on a question. */
export const formerKey = (key: string) => moved.find(({ place }) => place === key)?.part;
