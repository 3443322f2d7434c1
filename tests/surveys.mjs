// A survey with a planted truth.
const OPTIONS = {
  colour: ["red", "green", "blue"],
  drink: ["tea", "coffee", "juice"],
  pet: ["cat", "dog", "fish"],
  sport: ["running", "rowing", "chess"],
};

/** A header and some rows. Every third person leans to each question's first option, and the others to its second. */
export function twoClasses(rows) {
  let state = 12_345;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const person = (_, row) =>
    Object.values(OPTIONS).map((options) => options[random() < 0.55 ? Math.sign(row % 3) : Math.floor(3 * random())]);
  return [Object.keys(OPTIONS), ...Array.from({ length: rows }, person)];
}
