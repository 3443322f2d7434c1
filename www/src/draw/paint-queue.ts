// While a run plays, its canvases are painted a few in each animation frame, so that no one task is long.

/** No further canvas is begun in a frame after this long. The browser then needs as long again to show them. */
const BUDGET_MS = 4;

/** The paintings that are due, oldest first. */
const due = new Set<() => void>();
let isScheduled = false;

function paintSome(): void {
  const deadline = performance.now() + BUDGET_MS;
  for (const paint of due) {
    due.delete(paint);
    paint();
    if (performance.now() > deadline) break;
  }
  isScheduled = due.size > 0;
  if (isScheduled) requestAnimationFrame(paintSome);
}

/** A painting that is already due keeps its place. */
export function paintSoon(paint: () => void): void {
  due.add(paint);
  if (!isScheduled) requestAnimationFrame(paintSome);
  isScheduled = true;
}

/** Takes a painting out of the queue, and returns whether it was there. */
export const cancelPaint = (paint: () => void) => due.delete(paint);
