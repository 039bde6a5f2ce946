const MOST_MATCHES = 8;

// Lists the places whose name holds what is typed. Enter takes the first, and the arrow keys go through them.
class Finder {
  constructor(root, data) {
    this.data = data;
    this.input = root.querySelector("input");
    this.list = root.querySelector(".matches");
    this.input.addEventListener("input", () => this.search());
    root.addEventListener("keydown", (event) => this.press(event));
  }

  search() {
    const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s_.-]+/g, " ").trim();
    const typed = plain(this.input.value);
    const rank = (name) => (name === typed ? 0 : name.startsWith(typed) ? 1 : name.includes(typed) ? 2 : Infinity);
    const ranked = this.data.spots.map((spot, number) => ({ spot, number, rank: Math.min(rank(plain(spot.name)), rank(plain(spot.title))) }));
    const found = ranked.filter((each) => each.rank < Infinity).sort((one, other) => one.rank - other.rank);
    const buttons = found.slice(0, MOST_MATCHES).map(({ spot, number }) => {
      const button = make("button", "", spot.title, make("span", "quiet", [spot.name !== spot.title && spot.name, spot.remarks].filter(Boolean).join(" · ")));
      button.dataset.spot = number;
      return button;
    });
    this.list.replaceChildren(...(!typed ? [] : buttons.length ? buttons : [make("p", "quiet", this.data.words.noMatch)]));
  }

  press(event) {
    const stops = [this.input, ...this.list.querySelectorAll("button")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) stops[stops.indexOf(event.target) + move]?.focus();
    else if (event.key === "Enter" && event.target === this.input && !event.isComposing) stops[1]?.click();
    else return;
    event.preventDefault();
  }

  close() {
    this.input.value = "";
    this.list.replaceChildren();
  }
}
