// Whether anybody can see an element.

/** Decks keep their other slides in place, see-through, and mark them so. */
const SET_ASIDE = "[hidden], [aria-hidden=true], [inert]";

/** Tells once that it knows, and then at each change, until the signal aborts. */
export function watchPresence(element: Element, signal: AbortSignal, tell: (present: boolean) => void): void {
  let inView: boolean | undefined;
  let told: boolean | undefined;
  const update = () => {
    const present = inView && !element.closest(SET_ASIDE);
    if (present !== told) tell(Boolean(present));
    told = present;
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
