// Pointing at a chapter, or stepping to it with the arrow keys, reads out what the chart knows of it.
function setUpChart(chart) {
  const { left, step, readings } = JSON.parse(chart.dataset.chart);
  const [frame, svg, cursor, reading] = [".scroll", "svg", ".cursor", ".reading"].map((each) => chart.querySelector(each));
  const zoom = () => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  let current = -1;

  function show(column, top = 0) {
    current = column in readings ? column : -1;
    cursor.setAttribute("x", left + current * step);
    cursor.setAttribute("width", current < 0 ? 0 : step);
    reading.replaceChildren(...(readings[current] ?? []).map((line) => Object.assign(document.createElement("p"), { textContent: line })));
    const x = (left + (current + 0.5) * step) * zoom() - frame.scrollLeft;
    reading.style.left = `${Math.max(0, x > chart.clientWidth / 2 ? x - reading.offsetWidth - 20 : x + 20)}px`;
    reading.style.top = `${top}px`;
  }

  function point(event) {
    const box = svg.getBoundingClientRect();
    show(Math.floor(((event.clientX - box.left) / zoom() - left) / step), event.clientY - box.top + 12);
  }

  svg.addEventListener("pointermove", point);
  svg.addEventListener("click", point);
  svg.addEventListener("mouseleave", () => show(-1));
  frame.addEventListener("blur", () => show(-1));
  frame.addEventListener("keydown", (event) => {
    const last = readings.length - 1;
    const column = { ArrowLeft: Math.max(current - 1, 0), ArrowRight: Math.min(current + 1, last), Home: 0, End: last, Escape: -1 }[event.key];
    if (column === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (column >= 0) frame.scrollLeft = (left + column * step) * zoom() - frame.clientWidth / 2;
    show(column);
  });
}

document.querySelectorAll(".chart").forEach(setUpChart);
