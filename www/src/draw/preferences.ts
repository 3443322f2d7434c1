// What the reader's system asks for.
import type { pageText } from "../demos/text.ts";

export type Theme = keyof typeof pageText.themes;

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const themeToShow = (theme: Theme) => (theme !== "auto" ? theme : prefersDark.matches ? "dark" : "light");
