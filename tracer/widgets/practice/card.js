// Paints the screen that Python sends, and sends back what the student does.

function element(tag, className, html = "") {
  return Object.assign(document.createElement(tag), { className, innerHTML: html });
}

function button(className, html, onclick) {
  return Object.assign(element("button", className, html), { type: "button", onclick });
}

// Each field gives { node, value(), update(screen) }.

function typed(field, submit) {
  const node = element("label", `aq-typed aq-${field.type}`, `<span>${field.label}</span>`);
  const box = element(field.type === "list" ? "textarea" : "input", "aq-box");
  Object.assign(box, { value: field.answer, spellcheck: false, autocapitalize: "off" });
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit();
  };
  node.append(box);
  return { node, value: () => box.value, update: (screen) => (box.readOnly = screen.over) };
}

function choice(field) {
  const node = element("fieldset", "aq-choices", `<legend hidden>${field.label}</legend>`);
  const name = `aq-${Math.random()}`;
  for (const [letter, html] of field.options) {
    const radio = Object.assign(element("input", ""), { type: "radio", name, value: letter });
    radio.checked = letter === field.answer;
    const option = element("label", "aq-option", `<b>${letter}</b><span>${html}</span>`);
    option.prepend(radio);
    node.append(option);
  }
  const value = () => node.querySelector(":checked")?.value ?? "";
  return { node, value, update: (screen) => (node.disabled = screen.over) };
}

function lattice(field) {
  const node = element("div", "aq-lattice", field.svg);
  const nodes = [...node.querySelectorAll(".at-node")];
  const letters = field.labels.map(([letter]) => letter);
  const states = Object.fromEntries(field.labels);
  let [labels, brush, wrong, over] = [[...field.answer], letters[0], [], false];

  const brushes = field.labels.map(([letter, state, html]) =>
    button("aq-brush", `<b class="at-is-${state}">${letter}</b>${html}`, () => {
      brush = letter;
      paint();
    }),
  );
  node.prepend(element("div", "aq-brushes"));
  node.firstChild.append(...brushes);

  function paint() {
    brushes.forEach((each, at) => each.setAttribute("aria-pressed", letters[at] === brush));
    nodes.forEach((each, at) => {
      const ring = wrong.includes(at) ? " at-marked at-mark-focus" : "";
      each.setAttribute("class", `at-node at-is-${states[labels[at]] ?? "pending"}${ring}`);
      each.setAttribute("aria-label", `${field.names[at]}: ${labels[at] || field.unlabelled}`);
      each.querySelector(".at-count").textContent = labels[at];
    });
  }

  function label(at, letter) {
    if (over) return;
    labels[at] = letter;
    wrong = wrong.filter((each) => each !== at);
    paint();
  }

  nodes.forEach((each, at) => {
    let clicked = null; // the brush in use when this node was last clicked
    const click = () => {
      const again = labels[at] && (clicked === brush || labels[at] === brush);
      label(at, again ? letters[(letters.indexOf(labels[at]) + 1) % letters.length] : brush);
      clicked = brush;
    };
    each.setAttribute("role", "button");
    each.setAttribute("tabindex", 0);
    each.onclick = click;
    each.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      // With a Korean keyboard the F key gives ㄹ, so go by its place.
      const latin = /^[ -~]+$/.test(event.key) && event.key !== "Process";
      const key = latin ? event.key.toUpperCase() : event.code.replace("Key", "");
      if (letters.includes(key)) {
        label(at, key);
        nodes[at + 1]?.focus();
      } else if (key === " " || key === "ENTER") click();
      else return;
      event.preventDefault();
    };
  });

  function update(screen) {
    [wrong, over] = [screen.wrong, screen.over];
    if (over) labels = [...screen.field.answer];
    paint();
  }
  return { node, value: () => labels, update };
}

const FIELDS = { value: typed, list: typed, choice, lattice };

function head(screen) {
  const dots = screen.dots.map((tone) => `<i class="aq-${tone}"></i>`).join("");
  const html = `<b>${screen.title}</b><span class="aq-dots">${dots}</span>${screen.place}`;
  return element("div", "aq-head", html);
}

function task(screen) {
  const earlier = screen.earlier.map(([label, html]) => `<span>${label}</span><p>${html}</p>`);
  return [
    element("p", "aq-lead", screen.lead),
    element("div", "aq-givens", screen.givens),
    element("div", "aq-earlier", earlier.join("")),
    element("p", "aq-prompt", screen.prompt),
  ];
}

export default {
  render({ model, el }) {
    const card = element("div", "aq-card at-colours tex2jax_ignore mathjax_ignore");
    card.dataset.lmSuppressShortcuts = "true";
    card.dataset.numbers = "counts";
    el.append(card);
    const [buttons, notes] = [element("div", "aq-buttons"), element("div", "aq-notes")];
    notes.setAttribute("aria-live", "polite");
    let shown, field;

    const send = (action) => model.send({ id: shown, action, answer: field?.value() });

    function build(screen) {
      const work = element("div", "aq-work");
      field = screen.field && FIELDS[screen.field.type](screen.field, () => {
        buttons.querySelector(".aq-main")?.click();
      });
      if (field) work.append(...task(screen), field.node, element("p", "aq-how", screen.field.how));
      else work.append(element("div", "aq-summary", screen.summary));
      work.append(buttons, notes);
      const body = element("div", "aq-body");
      body.append(element("div", "aq-data", screen.data ?? ""), work);
      card.lang = screen.lang;
      card.replaceChildren(head(screen), body);
    }

    function paint() {
      const screen = model.get("screen");
      if (!screen.id) return;
      const focused = card.contains(document.activeElement) && document.activeElement;
      const isNew = screen.id !== shown;
      shown = screen.id;
      if (isNew) build(screen);
      field?.update(screen);
      buttons.replaceChildren(...screen.buttons.map(({ action, text, main }) =>
        button(`aq-${action}${main ? " aq-main" : ""}`, text, () => send(action))));
      notes.replaceChildren(...(screen.notes ?? []).map(([tone, heading, html]) =>
        element("div", `aq-note aq-${tone}`, `<strong>${heading}</strong>${html}`)));
      if (focused && !focused.isConnected) {
        const same = isNew ? ".aq-box, .aq-work input" : `button.${focused.classList[0]}`;
        (card.querySelector(same) ?? buttons.querySelector(".aq-main, button"))?.focus();
      }
    }

    model.on("change:screen", paint);
    paint();
  },
};
