/** The letters that stand for a panel, and so take its colour. */
const ROLES = { data: "xX", latents: "zZs", features: "uUwW", reconstruction: "σf" };

/** Colours those letters in a formula that KaTeX has typeset. */
export function coloured(typeset: string): string {
  return typeset.replace(/<span class="(mord mathnormal[^"]*)"([^>]*)>(.)</g, (letterSpan, classes, rest, letter) => {
    const role = Object.entries(ROLES).find(([, letters]) => letters.includes(letter));
    return role ? `<span class="${classes} of-${role[0]}"${rest}>${letter}<` : letterSpan;
  });
}
