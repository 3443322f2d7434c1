// The crate's own functions, which the build takes from their source.
import functions from "virtual:textbook";

/** A function's comment and code, by its path, such as "hamming::equations::latent_log_odds". */
export const textbook = new Map(Object.entries(functions));
