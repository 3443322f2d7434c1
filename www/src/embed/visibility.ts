// Whether anybody can see an element.

/** Decks keep their other slides in place, see-through, and mark them so. */
const HIDDEN_SLIDE = "[hidden], [aria-hidden=true], [inert]";

/** Tells once that it knows, and then at each change, until the signal aborts. */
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
