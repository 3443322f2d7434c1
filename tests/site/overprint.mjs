// Finds labels on canvases that run into each other or off the edge.

/** Runs in the page before it loads. Each canvas keeps the corners of the ink of the labels that it last drew. */
export function recordLabels() {
  const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillRect = function (x, y, width, height) {
    if (width === this.canvas.width && height === this.canvas.height) this.canvas.labels = [];
    fillRect.call(this, x, y, width, height);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const ink = this.measureText(text);
    const [left, right] = [x - ink.actualBoundingBoxLeft, x + ink.actualBoundingBoxRight];
    const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    const corner = (x, y) => this.getTransform().transformPoint({ x, y }).toJSON();
    const corners = [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)];
    if (text.trim()) this.canvas.labels?.push({ text, corners });
    fillText.call(this, text, x, y);
  };
}

/** Two rectangles are apart if their shadows are, along an edge of either. */
function areApart(a, b, gap) {
  return [a, b].some(([origin, across, , down]) =>
    [across, down].some((end) => {
      const [dx, dy] = [end.x - origin.x, end.y - origin.y];
      const [p, q] = [a, b].map((corners) => corners.map(({ x, y }) => (x * dx + y * dy) / Math.hypot(dx, dy)));
      return Math.min(...p) - Math.max(...q) >= gap || Math.min(...q) - Math.max(...p) >= gap;
    }),
  );
}

/** How many labels there are, and those that are cut off or less than `gap` pixels from another. */
export async function crowdedLabels(root, gap = 2) {
  const canvases = await root
    .locator("canvas")
    .evaluateAll((all) => all.map(({ labels = [], width, height }) => ({ labels, width, height })));
  const crowded = canvases.flatMap(({ labels, width, height }) =>
    labels.flatMap(({ text, corners }, index) => [
      ...(corners.some(({ x, y }) => x < -1 || y < -1 || x > width + 1 || y > height + 1)
        ? [`${text} is cut off`]
        : []),
      ...labels
        .slice(0, index)
        .filter((other) => !areApart(corners, other.corners, gap))
        .map((other) => `${other.text} meets ${text}`),
    ]),
  );
  return { count: canvases.flatMap(({ labels }) => labels).length, crowded };
}
