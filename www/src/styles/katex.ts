// KaTeX's styles. A shadow root needs them as text, so the page takes them from that text too, and not from a second file.
import katexStyles from "katex/dist/katex.min.css?inline";

/** They go first, so that the site's own rules win over them. */
export function addKatexStyles(): void {
  document.head.prepend(Object.assign(document.createElement("style"), { textContent: katexStyles }));
}
