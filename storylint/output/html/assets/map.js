// The story map.
function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

class Explorer {
  constructor(root) {
    this.root = root;
    this.data = JSON.parse(root.dataset.map);
    this.view = new View(root.querySelector(".canvas"));
    this.spots = [...root.querySelectorAll(".spot")];
    this.links = new Map([...root.querySelectorAll(".link")].map((link) => [link.dataset.link, link]));
    this.account = root.querySelector(".account");
    this.badges = root.querySelector(".badges");
    this.invitation = this.account.firstChild;
    this.start = root.querySelector(".spot.start") ?? this.spots[0];
    if (this.view.zoomToFit(this.view.size) >= LEGIBLE_ZOOM) this.view.fit();
    else this.view.centre(this.start, Math.max(LEGIBLE_ZOOM, Math.min(this.view.zoomToFit({ width: this.view.size.width + 30, height: 1 }), 0.9)));
    root.closest("article").addEventListener("click", (event) => this.click(event.target));
    root.addEventListener("keydown", (event) => this.press(event));
    this.finder = new Finder(root.querySelector(".finder"), this.data);
    this.anchor = root.closest("article").id;
    this.restore();
    addEventListener("hashchange", () => this.restore());
  }

  // The address holds the choice, as in `#story-1/place/vault`, so that it survives a reload and can be shared.
  restore() {
    const [anchor, kind, key] = location.hash.slice(1).split("/");
    if (anchor !== this.anchor) return;
    const number = kind === "finding" ? this.data.findings[key]?.spot : this.data.spots.findIndex(({ name }) => encodeURIComponent(name) === key);
    if (!(number >= 0)) return;
    this.root.scrollIntoView();
    this.choose(number, kind === "finding" ? key : null);
  }

  remember(...choice) {
    history.replaceState(null, "", `#${[this.anchor, ...choice.map(encodeURIComponent)].join("/")}`);
  }

  click(target) {
    const { tool, finding, spot, peek } = target.closest("button")?.dataset ?? {};
    if (target.closest(".matches button")) this.finder.close();
    if (tool) this.use(tool);
    else if (peek) this.view.centre(this.spots[peek]);
    else if (spot) this.choose(Number(spot));
    else if (finding) this.choose(this.data.findings[finding].spot, finding);
    else if (target.closest(".spot") && !this.view.wasDragged) this.choose(this.spots.indexOf(target.closest(".spot")), null, false);
    if (target.closest(".jump")) {
      this.root.scrollIntoView();
      this.view.canvas.focus();
    } else if (!target.isConnected && (spot || finding)) {
      (this.account.querySelector("button") ?? this.view.canvas).focus({ preventScroll: true });
    }
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (event.target === this.finder.input && event.key !== "Escape") return;
    const tool = { "+": "in", "=": "in", "-": "out", 0: "fit", Escape: "clear" }[event.key];
    if (tool) this.use(tool);
    else if (event.key === "Enter" && event.target === this.view.canvas) this.choose(this.spots.indexOf(this.start));
    else if (event.key === "/") {
      event.preventDefault();
      this.finder.input.focus();
    }
    // What had the focus may have gone with the account.
    if (event.key === "Escape") this.view.canvas.focus({ preventScroll: true });
  }

  use(tool) {
    if (tool === "clear") {
      this.clear();
      this.finder.close();
      this.remember();
    } else if (tool === "fit") this.view.fit();
    else this.view.zoomBy(tool === "in" ? 1.3 : 1 / 1.3);
  }

  clear() {
    for (const each of this.root.querySelectorAll(".chosen, .lit, .near")) each.classList.remove("chosen", "lit", "near", "goal", "fatal");
    for (const each of this.root.querySelectorAll('[aria-pressed="true"]')) each.ariaPressed = "false";
    this.badges.replaceChildren();
    this.account.replaceChildren(this.invitation);
  }

  choose(number, fingerprint = null, isFramed = true) {
    const [spot, finding] = [this.data.spots[number], this.data.findings[fingerprint]];
    const way = finding?.route ?? spot.route;
    const route = way?.steps.map((step) => this.data.steps[step]);
    this.clear();
    this.remember(...(finding ? ["finding", fingerprint] : ["place", spot.name]));
    this.view.svg.classList.add("chosen");
    this.spots[number].classList.add("lit", "goal");
    const pick = this.root.querySelector(finding ? `.pick[data-finding="${fingerprint}"]` : `.pick[data-spot="${number}"]`);
    pick?.setAttribute("aria-pressed", "true");
    for (const [key, link] of this.links) {
      const ends = key.split("-").map(Number);
      const isNear = ends[0] === number || (ends[1] === number && !route);
      if (isNear) for (const each of [link, ...ends.map((end) => this.spots[end])]) each.classList.add("near");
    }
    for (const related of finding?.related ?? []) this.spots[related].classList.add("near");
    this.trace(way?.opening ?? []);
    this.light(route ?? []);
    this.tell(spot, finding, route);
    if (pick) this.keepInSight(pick);
    if (isFramed) this.view.frame([...this.root.querySelectorAll(".spot.lit")], this.spots[number]);
    // On a narrow screen the account lies under the map, and the list under that.
    const [map, account] = [this.view.canvas, this.account].map((each) => each.getBoundingClientRect());
    if (account.top > innerHeight - 150 || map.bottom < map.height / 2) this.root.querySelector(".board").scrollIntoView();
  }

  // The list shrinks to make room for the account. Only the list scrolls, not the page.
  keepInSight(pick) {
    const [inner, outer] = [pick, pick.parentElement].map((each) => each.getBoundingClientRect());
    pick.parentElement.scrollTop += Math.max(0, inner.bottom - outer.bottom + 8) + Math.min(0, inner.top - outer.top);
  }

  trace(spots, ...classes) {
    spots.forEach((spot, leg) => {
      this.spots[spot].classList.add("lit");
      this.links.get(`${spots[leg - 1]}-${spot}`)?.classList.add("lit", ...classes);
    });
  }

  light(route) {
    const visits = new Map();
    route.forEach(({ through, remark }, index) => {
      if (!visits.has(through[0])) visits.set(through[0], []);
      visits.get(through[0]).push(index + 1);
      this.trace(through, ...(remark ? ["fatal"] : []));
    });
    for (const spot of new Set(route.flatMap(({ gates }) => gates.map(([gate]) => gate)))) {
      const { x, y, width } = boxOf(this.spots[spot]);
      this.badge("gate", this.data.words.turnedBack, x + width - 30, y - 3);
    }
    for (const [spot, turns] of visits) {
      const numbers = turns.length > 3 ? `${turns[0]}, ${turns[1]} … ${turns.at(-1)}` : turns.join(", ");
      const { x, y, width, height } = boxOf(this.spots[spot]);
      this.badge("turn", numbers, x, y - 3);
      const fatal = turns.find((turn) => route[turn - 1].remark);
      if (fatal) this.badge("fatal", `${turns.length > 1 ? `${fatal}: ` : ""}${route[fatal - 1].remark}`, x + width / 2, y + height - 2);
    }
  }

  badge(className, text, x, y) {
    const width = Math.max(20, text.length * 6.8 + 12);
    const parts = [shape("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }), shape("text", { y: 4 }, text)];
    this.badges.append(shape("g", { class: className, transform: `translate(${x} ${y})` }, ...parts));
  }

  tell(spot, finding, route) {
    const { words } = this.data;
    const cause = ({ finding: fingerprint, message }) => {
      if (!(fingerprint in this.data.findings)) return sentence("", message);
      const button = make("button", "cause", ...sentence("", message).childNodes);
      button.dataset.finding = fingerprint;
      return button;
    };
    const named = (number, action) => {
      const button = make("button", "", this.data.spots[number].title);
      button.dataset[action] = number;
      return button;
    };
    const step = ({ through, text, remark, gates }, before) =>
      make("li", "", through[0] !== before?.through[0] && named(through[0], "peek"), make("span", "", text), ...gates.map(([, why]) => sentence("gate", why)), remark && make("span", "warn", remark));
    const option = ({ text, remark, to }) => make("li", "", make("span", "", text), sentence("quiet", remark), ...to.flatMap((each) => [" → ", named(each, "spot")]));
    const parts = [
      make("h4", "", spot.title),
      make("p", "quiet", [spot.remarks, spot.name !== spot.title && spot.name, spot.where].filter(Boolean).join(" · ")),
      ...(finding ? [sentence("", finding.message), sentence("quiet", finding.help)] : [spot.text && make("blockquote", "", spot.text)]),
      sentence("", spot.why),
      ...(spot.causes?.length && !finding ? [make("h3", "", words.causes), ...spot.causes.map(cause)] : []),
      ...(route?.length ? [make("h3", "", words.playthrough), make("ol", "")] : []),
      ...(spot.options?.length ? [make("h3", "", words.options), make("ul", "", ...spot.options.map(option))] : []),
    ];
    this.account.replaceChildren(...parts.filter(Boolean));
    const list = this.account.querySelector("ol");
    route?.forEach((each, index) => list.append(step(each, route[index - 1])));
    this.account.scrollTop = 0;
  }
}

for (const root of document.querySelectorAll(".explorer")) new Explorer(root);
