// Watches whether an element is visible: in the viewport, and not on a hidden slide.

/** Slide decks leave their other slides in the viewport but transparent, and mark them with one of these attributes. */
const HIDDEN_SLIDE = "[hidden], [aria-hidden=true], [inert]";

/** Calls `onChange` as soon as the visibility is known, and then whenever it changes, until the signal aborts. */
export function watchVisibility(element: Element, signal: AbortSignal, onChange: (visible: boolean) => void): void {
  let inView: boolean | undefined;
  let reported: boolean | undefined;
  const update = () => {
    const visible = inView && !element.closest(HIDDEN_SLIDE);
    if (visible !== reported) onChange(Boolean(visible));
    reported = visible;
  };
  const view = new IntersectionObserver((entries) => {
    inView = entries.at(-1)?.isIntersecting;
    update();
  });
  view.observe(element);
  const marks = new MutationObserver(update);
  for (let ancestor: Element | null = element; ancestor; ancestor = ancestor.parentElement)
    marks.observe(ancestor, { attributeFilter: ["hidden", "aria-hidden", "inert"] });
  signal.addEventListener("abort", () => {
    view.disconnect();
    marks.disconnect();
  });
}
