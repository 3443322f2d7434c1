import { blockWeights, Hfm } from "hidden-bits";
import { bigFive, hasRealData, images, TRAIT_OF_QUESTION, TRAITS } from "../lib/datasets.mjs";
import {
  argmax,
  each,
  finding,
  fitted,
  fixed,
  growthPath,
  list,
  mean,
  NEEDS_DATA,
  percent,
  range,
  rowsOf,
  sum,
} from "./support.mjs";

const title = "The Big Five (Fig. 7)";
const traits = Object.values(TRAITS);

async function study(country) {
  const data = bigFive(country);
  const hfm = new Hfm(data, { features: 8 });
  const path = await growthPath(hfm, ({ joint }) => ({ joint, weights: hfm.weights() }));
  const shares = rowsOf(blockWeights(path[4].weights, TRAIT_OF_QUESTION), 5).map((sizes) =>
    sizes.map((size) => size ** 2 / sum(sizes.map((x) => x * x))),
  );
  const leading = shares.map((row) => Math.max(...row));
  return {
    country,
    rows: data.rows,
    order: shares.map((row) => Object.keys(TRAITS)[argmax(row)]),
    focus: `${percent(Math.min(...leading), 0)}–${percent(Math.max(...leading), 0)}`,
    sharp: new Set(shares.map(argmax)).size === 5 && Math.min(...leading) > 0.5,
    peak: argmax(path.map(({ joint }) => joint)) + 1,
    joint: path[4].joint,
  };
}

/** The excess answer for each digit and trait (eq. 27). */
async function digitsToTraits() {
  const { data, labels } = images("mnist-12-train");
  const [digits, answers] = await each([data, bigFive("US")], (rows) => fitted(new Hfm(rows, { features: 5 })));
  const byDigit = rowsOf(digits.translateLabels(labels, answers), 50).map((row) => rowsOf(row, 10).map(mean));
  return byDigit.flatMap((row, digit) =>
    range(5).map((trait) => ({
      digit,
      trait: traits[trait],
      excess: row[trait] - mean(byDigit.map((other) => other[trait])),
    })),
  );
}

export default async function () {
  if (!hasRealData) return { title, method: NEEDS_DATA, findings: [] };
  const countries = await each(["US", "GB", "CA", "AU", "IN"], study);
  const [us, india] = [countries[0], countries.at(-1)];
  const effects = await digitsToTraits();
  const claimed = [
    [7, TRAITS.N, 1],
    [1, TRAITS.N, -1],
    [2, TRAITS.O, -1],
    [0, TRAITS.E, 1],
  ].map(([digit, trait, sign]) => ({
    sign,
    ...effects.find((effect) => effect.digit === digit && effect.trait === trait),
  }));
  const largest = Math.max(...effects.map(({ excess }) => Math.abs(excess)));
  const describe = ({ order, focus }) =>
    `${new Set(order).size} distinct traits at n = 5, with ${focus} of a feature's squared weight on its trait`;
  return {
    title,
    method:
      "We use the release of 19,719 rows, while the paper uses the later one of a million rows. Answers are rescaled to [0, 1], and g = ln 2. A match is sharp if the five features take five traits, each with over half its squared weight.",
    findings: [
      finding("Fig. 7, left", "In the US, each of the first five features is one trait", describe(us), us.sharp),
      finding("Fig. 7, left", "In India the match is not sharp", describe(india), !india.sharp),
      finding(
        "§3.3",
        "India's likelihood is lower",
        `${fixed(india.joint)} against ${fixed(us.joint)} in the US`,
        india.joint < us.joint,
      ),
      finding(
        "Fig. 7, top right",
        "The joint likelihood peaks at six or seven features",
        `It peaks at ${countries.map(({ peak }) => peak).join(", ")}; see below`,
        countries.every(({ peak }) => peak === 6 || peak === 7),
      ),
      finding(
        "Fig. 7, bottom right",
        "Joined through the prior, 7 raises neuroticism, 1 lowers it, 2 lowers openness and 0 raises extraversion",
        `They move by ${list(
          claimed.map(({ excess }) => excess),
          3,
        )}, where the largest of all 50 effects is ${fixed(largest, 3)}. Each depends on the order and sign that features happen to take`,
        claimed.every(({ sign, excess }) => sign * excess > largest / 2),
      ),
    ],
    tables: [
      [
        ["Country", "Rows", "Traits in order", "Weight on the trait", "Likelihood peaks at"],
        ...countries.map((c) => [c.country, c.rows, c.order.join(" "), c.focus, c.peak]),
      ],
    ],
  };
}
