// The hands and eyes of engines.py. It runs in the page before the story does.
sessionStorage.clear();
localStorage.clear();

window.player = (() => {
  let answers = [];
  const tidy = text => (text ?? "").replace(/\s+/g, " ").trim();
  const letters = text => text.replace(/[^\p{L}\p{N}]/gu, "");
  const state = () => window.stateOfPlay;
  const shown = selector => [...document.querySelectorAll(selector)].filter(
    element => !element.closest("tw-storydata, tw-sidebar, tw-error, .passage-out, .transition-out, #menu-core, #ui-bar-tray"),
  );
  const links = () => shown("tw-link, tw-broken-link, tw-enchantment, a, button, [data-passage][tabindex]")
    .filter(element => !element.matches("[href^=http], .error-toggle, #ui-dialog-close, #debug-bar *"));
  const targetOf = element => element.dataset.passage ?? element.getAttribute("passage-name")
    ?? window.jQuery(element).closest("tw-expression").data("linkPassageName");
  const send = (element, ...types) => types.forEach(type => element.dispatchEvent(new Event(type, { bubbles: true })));
  const press = element => {
    if (element.matches(".enchantment-mouseover, .enchantment-mouseout")) send(element, "mouseover", "mouseout");
    else element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
    return true;
  };
  const boxes = () => shown("input[type=text], input[type=number], textarea");

  window.prompt = (question, usual) => answers.shift() ?? usual ?? "";
  window.confirm = () => answers.shift() ?? true;
  window.alert = () => {};

  return {
    expect: given => { answers = given; },
    passage: () => state()?.passage ?? null,
    seen: () => [state()?.passage, ...(state()?.pastPassageNames?.() ?? [])].filter(Boolean),
    labels: () => links().map(element => tidy(element.textContent)),
    everything: () => state().passage + JSON.stringify(state().variables) + document.body.textContent.length,

    click(label, target) {
      if (label === "(Enter)") {
        const box = boxes().at(-1);
        box?.dispatchEvent(new KeyboardEvent("keypress", { key: "Enter", keyCode: 13, which: 13, bubbles: true }));
        return Boolean(box);
      }
      // A label may hold variables, styles or a picture, and a hook is known only by its name.
      const pattern = new RegExp(`^${label.split(/[$_][\w.]+|\(.*\)|<<.*>>/).map(letters).join(".*")}$`, "u");
      const all = links();
      const named = label.startsWith("?")
        ? all.filter(element => element.querySelector(`tw-hook[name="${label.slice(1)}"]`) || label.match(/^\?(page|passage)$/))
        : all.filter(element => pattern.test(letters(element.textContent)));
      const leading = all.filter(element => target !== null && targetOf(element) === target);
      const found = named.find(element => leading.includes(element)) ?? leading[0] ?? named[0];
      return Boolean(found) && press(found);
    },

    clickAny(fraction) {
      const all = links().filter(element => !element.matches("tw-broken-link, .link-broken, .link-disabled"));
      return all.length > 0 && press(all[Math.floor(fraction * all.length)]);
    },

    control(kind, label, name) {
      const variable = letters(name.split(" for ")[1]).toLowerCase();
      const own = list => list.find(element => letters(element.id).endsWith(variable)) ?? list[0];
      if (kind === "text" || kind === "number") {
        const box = own(boxes());
        if (box) { box.value = label; send(box, "input", "change"); }
        return Boolean(box);
      }
      if (kind === "list") {
        const option = shown("option").find(element => tidy(element.textContent) === label);
        if (option) { option.selected = true; send(option.parentElement, "change"); }
        return Boolean(option);
      }
      if (kind === "cycle") {
        for (let turn = 0; turn < 50; turn++) {
          const link = own(shown("a.macro-cycle, tw-expression[name$=link i] tw-link").filter(element => !targetOf(element)));
          if (!link || tidy(link.textContent) === label) return Boolean(link);
          press(link);
        }
        return false;
      }
      const ticks = shown(`input[type=${kind}]`);
      const mine = ticks.filter(element => letters(element.name).endsWith(variable));
      const tick = kind === "radio" ? mine.find(element => element.parentElement.textContent.includes(label)) ?? mine[0] : own(ticks);
      if (tick) { tick.checked = label !== "untick"; send(tick, "input", "change"); }
      return Boolean(tick);
    },

    answerDialog() {
      const dialog = [...document.querySelectorAll("tw-dialog")].at(-1);
      if (!dialog) return false;
      const buttons = [...dialog.querySelectorAll("tw-dialog-links tw-link")], box = dialog.querySelector("input");
      const answer = box || buttons.length > 1 ? answers.shift() : null;
      if (box && answer != null) box.value = answer;
      const chosen = answer === false ? buttons[1] : buttons.find(button => !box && tidy(button.textContent) === answer);
      return press(chosen ?? buttons[0]);
    },
  };
})();
