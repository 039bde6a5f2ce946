// What is in sight of the story map.
const LEGIBLE_ZOOM = 0.75;
const MOST_ZOOM = 2;

function boxOf(spot) {
  const { e: x, f: y } = spot.transform.baseVal[0].matrix;
  const { width, height } = spot.querySelector("rect");
  return { x, y, width: width.baseVal.value, height: height.baseVal.value };
}

// Panning is the canvas's own scrolling, so wheel, touch and arrow keys work as they do elsewhere.
class View {
  constructor(canvas) {
    this.canvas = canvas;
    this.svg = canvas.querySelector("svg");
    this.size = this.svg.viewBox.baseVal;
    this.zoom = 1;
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse" || event.buttons !== 1 || !this.grip) return;
      const [dx, dy] = [this.grip.x - event.clientX, this.grip.y - event.clientY];
      this.wasDragged ||= Math.hypot(dx, dy) > 4;
      if (this.wasDragged) canvas.scrollTo(this.grip.left + dx, this.grip.top + dy);
    });
    canvas.addEventListener("pointerdown", (event) => {
      const isOnScrollbar = event.target === canvas && (event.offsetX >= canvas.clientWidth || event.offsetY >= canvas.clientHeight);
      this.grip = isOnScrollbar ? null : { x: event.clientX, y: event.clientY, left: canvas.scrollLeft, top: canvas.scrollTop };
      this.wasDragged = false;
    });
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const frame = canvas.getBoundingClientRect();
      this.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 150), event.clientX - frame.left, event.clientY - frame.top);
    }, { passive: false });
  }

  zoomToFit({ width, height }) {
    return Math.min((this.canvas.clientWidth - 2) / width, (this.canvas.clientHeight - 2) / height, 1.15);
  }

  // Brings a point of the map to a point of the canvas, by default its middle.
  place(zoom, x, y, left = this.canvas.clientWidth / 2, top = this.canvas.clientHeight / 2) {
    this.zoom = Math.max(Math.min(zoom, MOST_ZOOM), Math.min(this.zoomToFit(this.size), LEGIBLE_ZOOM));
    this.svg.setAttribute("width", this.size.width * this.zoom);
    this.svg.setAttribute("height", this.size.height * this.zoom);
    this.svg.style.setProperty("--zoom", this.zoom);
    this.canvas.scrollTo(x * this.zoom - left, y * this.zoom - top);
  }

  zoomBy(factor, left = this.canvas.clientWidth / 2, top = this.canvas.clientHeight / 2) {
    const [frame, map] = [this.canvas, this.svg].map((each) => each.getBoundingClientRect());
    this.place(this.zoom * factor, (frame.left + left - map.left) / this.zoom, (frame.top + top - map.top) / this.zoom, left, top);
  }

  fit() {
    this.place(this.zoomToFit(this.size), 0, 0);
  }

  centre(spot, zoom = Math.max(this.zoom, LEGIBLE_ZOOM)) {
    const box = boxOf(spot);
    this.place(zoom, box.x + box.width / 2, box.y + box.height / 2);
  }

  // Shows all of these if their names can then still be read, and otherwise the surroundings of `focus`.
  frame(spots, focus) {
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (const { x, y, width, height } of spots.map(boxOf)) {
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + width), Math.max(bottom, y + height)];
    }
    const zoom = this.zoomToFit({ width: right - left + 80, height: bottom - top + 80 });
    if (zoom < LEGIBLE_ZOOM) this.centre(focus);
    else this.place(Math.min(zoom, Math.max(this.zoom, 0.85)), (left + right) / 2, (top + bottom) / 2);
  }
}
