// Writes random answers in the layout of the 2018 Big Five release: 110 columns, separated by tabs.
import { closeSync, openSync, writeSync } from "node:fs";

export const RELEASE_ROWS = 1_015_341;
export const QUESTIONS = ["EXT", "EST", "AGR", "CSN", "OPN"].flatMap((trait) =>
  Array.from({ length: 10 }, (_, index) => trait + (index + 1)),
);
const OTHERS =
  "dateload screenw screenh introelapse testelapse endelapse IPC country lat_appx_lots_of_err long_appx_lots_of_err";

/** The options that read its answers. */
export const ANSWERS = { columns: QUESTIONS, missing: 0, range: [1, 5] };

export function writeQuestionnaire(path, rows) {
  let state = 1;
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const row = (_, index) => {
    const traits = Array.from({ length: 5 }, () => below(3));
    const [answer, time] =
      index % 500 === 499
        ? [() => "NULL", () => "NULL"]
        : [(_, at) => (below(200) === 0 ? 0 : 1 + traits[Math.floor(at / 10)] + below(3)), () => 900 + below(11_000)];
    const date = new Date(1.457e12 + 1000 * below(8e7)).toISOString().slice(0, 19).replace("T", " ");
    const country = ["US", "US", "GB", "CA", "AU", "NONE"][below(6)];
    const others = [
      date,
      1366,
      768,
      below(60),
      below(600),
      below(30),
      1 + below(3),
      country,
      below(9e5) / 1e4,
      below(9e5) / 1e4,
    ];
    return `${[...QUESTIONS.map(answer), ...QUESTIONS.map(time), ...others].join("\t")}\n`;
  };
  const file = openSync(path, "w");
  writeSync(file, `${[...QUESTIONS, ...QUESTIONS.map((name) => `${name}_E`), ...OTHERS.split(" ")].join("\t")}\n`);
  for (let left = rows; left > 0; left -= 5000)
    writeSync(file, Array.from({ length: Math.min(left, 5000) }, row).join(""));
  closeSync(file);
}
