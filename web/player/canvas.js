// Draws a frame on a 2D canvas, and lays its labels over that as text to select and to find.

/** @type {Path2D[]} */
const outlines = [];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Drawing} drawing
 * @param {HTMLImageElement[]} images
 * @param {number} widthPx
 */
function paint(canvas, drawing, images, widthPx) {
  for (const [number, path] of drawing.outlines) outlines[number] = new Path2D(path);
  const [left, top, width, height] = drawing.window;
  const across = Math.max(1, Math.round(widthPx * devicePixelRatio));
  const down = Math.round((across * height) / width);
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const scale = across / width;
  pen.resetTransform();
  pen.clearRect(0, 0, across, down);
  for (const order of drawing.orders) {
    pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    if (order.kind === "fill") {
      pen.fillStyle = order.colour;
      pen.fill(new Path2D(order.path));
    } else if (order.kind === "text") {
      // An outline is in thousandths of its size.
      const [x, y, , size] = order.place;
      pen.transform(size / 1000, 0, 0, size / 1000, x, y);
      pen.fillStyle = order.colour;
      pen.fill(outlines[order.outline]);
    } else {
      pen.save();
      if (order.clip) pen.clip(new Path2D(order.clip));
      if (order.kind === "image") {
        Object.assign(pen, { globalAlpha: order.opacity, imageSmoothingQuality: "high" });
        pen.drawImage(images[order.index], ...order.place);
      } else {
        Object.assign(pen, { strokeStyle: order.colour, lineWidth: order.width, lineCap: order.dashes ? "butt" : "round" });
        pen.setLineDash(order.dashes ?? []);
        pen.stroke(new Path2D(order.path));
      }
      pen.restore();
    }
  }
}

/** @param {Drawing} drawing */
function labelsOf(drawing) {
  /**
   * @param {string} tag
   * @param {Record<string, unknown>} attributes
   */
  const makeSvg = (tag, attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    return made;
  };
  const layer = makeSvg("svg", { viewBox: drawing.window.join(" "), class: "labels", "aria-hidden": true });
  for (const order of drawing.orders) {
    if (order.kind !== "text" || order.colour.endsWith("00")) continue;
    const [x, y, textLength, size] = order.place;
    const label = makeSvg("text", { x, y, textLength, "font-size": size, lengthAdjust: "spacingAndGlyphs" });
    layer.appendChild(label).textContent = order.text;
  }
  return layer;
}
