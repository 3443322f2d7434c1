// A plugin that changes certain modules does nothing once they are renamed. This makes the build fail instead.
import type { Plugin } from "vite";

const unmet = new Set<string>();

/** Declares something that the build must come across, and returns the function to call when it does. */
export function required(what: string): () => void {
  unmet.add(what);
  return () => unmet.delete(what);
}

/** The bundle is written after the workers and the embeds are built, so what they came across counts too. */
export const checkRequired: Plugin = {
  name: "check-required",
  writeBundle() {
    if (unmet.size > 0) this.error(`The build never came across ${[...unmet].join(", or ")}. Update www/plugins.`);
  },
};
