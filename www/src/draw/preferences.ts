// The preferences of the reader's system, for a dark theme and for reduced motion.
import type { Theme } from "../storage/records.ts";

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const themeToShow = (theme: Theme) => (theme !== "auto" ? theme : prefersDark.matches ? "dark" : "light");
