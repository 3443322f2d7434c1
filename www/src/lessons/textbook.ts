// The crate's own functions, which the build takes from their source.
import functions from "virtual:textbook";

/** A function's comment and code, by its path, such as "hamming::equations::latent_log_odds". */
export const textbook = new Map(Object.entries(functions));

/** A stored lesson may quote a function that has since moved. */
const MOVED = new Map([
  ["hamming::gibbs::redraw_latents", "hamming::textbook::sweep"],
  ["hamming::gibbs::sweep", "hamming::textbook::gibbs"],
]);

export const quotable = (path: string) => textbook.get(MOVED.get(path) ?? path);
