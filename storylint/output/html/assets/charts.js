// Pointing at a chapter reads out what the chart knows of it. Choosing one keeps that open, with the evidence.
class Chart {
  constructor(root) {
    this.data = JSON.parse(root.dataset.chart);
    const parts = [".scroll", ".plot", ".names", ".cursor", ".choice", ".reading", ".details"].map((each) => root.querySelector(each));
    [this.frame, this.plot, this.names, this.cursor, this.choice, this.reading, this.details] = parts;
    this.root = root;
    this.chosen = { column: -1, row: 0 };
    this.frame.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.point(event));
    this.frame.addEventListener("pointerleave", () => this.point(null));
    this.frame.addEventListener("click", (event) => {
      this.point(null);
      this.choose(this.cellAt(event));
    });
    this.details.querySelector("button").addEventListener("click", () => this.close());
    root.addEventListener("keydown", (event) => this.press(event));
  }

  get zoom() {
    return this.plot.getBoundingClientRect().width / this.plot.viewBox.baseVal.width;
  }

  // A row's name or total is in no column.
  cellAt({ clientX, clientY }) {
    const { left, step, lane } = this.data;
    const box = this.plot.getBoundingClientRect();
    const x = (clientX - box.left) / this.zoom + this.plot.viewBox.baseVal.x;
    const isOnNames = clientX < this.names.getBoundingClientRect().right;
    return { column: isOnNames ? -1 : Math.floor((x - left) / step), row: Math.floor((clientY - box.top) / this.zoom / lane) };
  }

  lines({ column, row }) {
    const [chapter, lane] = [this.data.columns[column], this.data.rows[row]];
    const ofRow = lane?.summary ? [make("p", "heading", lane.name), sentence("", lane.summary)] : [];
    const notes = [lane?.notes[column], ...(chapter?.notes ?? [])].filter(Boolean);
    return [...ofRow, chapter && make("p", "heading", chapter.heading), ...notes.map((note) => make("p", "", note))].filter(Boolean);
  }

  mark(band, column) {
    band.setAttribute("x", this.data.left + column * this.data.step);
    band.setAttribute("width", column in this.data.columns ? this.data.step : 0);
  }

  point(event) {
    const cell = event ? this.cellAt(event) : { column: -1, row: -1 };
    this.mark(this.cursor, cell.column);
    this.reading.replaceChildren(...this.lines(cell));
    if (!event) return;
    const [box, { offsetWidth: width, offsetHeight: height }] = [this.root.getBoundingClientRect(), this.reading];
    const x = event.clientX - box.left;
    const y = event.clientY + 16 + height > innerHeight ? Math.max(0, event.clientY - 16 - height) : event.clientY + 16;
    this.reading.style.left = `${Math.max(0, Math.min(x > box.width / 2 ? x - width - 20 : x + 20, box.width - width))}px`;
    this.reading.style.top = `${y - box.top}px`;
  }

  choose(cell) {
    const { file, evidence = [] } = this.data.columns[cell.column] ?? {};
    const quotes = evidence.map(([text, where]) => make("blockquote", "", text, make("cite", "", where)));
    const lines = [...this.lines(cell), ...(file ? [make("p", "quiet", file)] : []), ...quotes];
    this.chosen = cell;
    this.mark(this.choice, cell.column);
    this.root.querySelectorAll(".lane").forEach((lane, row) => lane.classList.toggle("chosen", row === cell.row));
    this.details.querySelector("div").replaceChildren(...lines);
    this.details.hidden = !lines.length;
  }

  close() {
    this.choose({ column: -1, row: -1 });
    this.frame.focus({ preventScroll: true });
  }

  press(event) {
    if (event.key === "Escape") return this.close();
    const { column, row } = this.chosen;
    const moves = { ArrowLeft: [column - 1, row], ArrowRight: [column + 1, row], Home: [0, row], End: [Infinity, row] };
    if (this.data.rows.length) Object.assign(moves, { ArrowUp: [column, row - 1], ArrowDown: [column, row + 1] });
    if (!(event.key in moves) || event.altKey || event.metaKey || event.target !== this.frame) return;
    event.preventDefault();
    const [x, y] = [this.data.columns, this.data.rows].map((all, axis) => Math.max(0, Math.min(moves[event.key][axis], all.length - 1)));
    this.choose({ column: x, row: y });
    const middle = (this.names.getBoundingClientRect().right + this.frame.getBoundingClientRect().right) / 2;
    this.frame.scrollLeft += this.choice.getBoundingClientRect().left - middle;
  }
}

for (const root of document.querySelectorAll(".chart")) new Chart(root);
