// Paints the screen that Python sends, and sends back what the student does.

function element(tag, className, html = "") {
  return Object.assign(document.createElement(tag), { className, innerHTML: html });
}

function button(className, html, onclick) {
  return Object.assign(element("button", className, html), { type: "button", onclick });
}

// A click redraws the card, so the second of a double click may land on anything: on another
// button, or on the notebook, which would then take the answer's letters as its shortcuts.
function ignoreRestOfDoubleClick() {
  const done = new AbortController();
  const ignore = (event) => {
    if (event.detail < 2) return done.abort();
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "mouseup", "click", "dblclick"]) {
    window.addEventListener(type, ignore, { capture: true, signal: done.signal });
  }
}

// Each field gives { node, value(), update(screen) }.

function typed(field, submit) {
  const node = element("label", `aq-typed aq-${field.type}`, `<span>${field.label}</span>`);
  const box = element(field.type === "list" ? "textarea" : "input", "aq-box");
  Object.assign(box, { value: field.answer, spellcheck: false, autocapitalize: "off" });
  box.onkeydown = (event) => {
    if (!keyName(event).endsWith("Enter")) return; // not the Enter that ends a composition
    event.preventDefault(); // JupyterLab would do so anyway, so the new line is ours to type
    if (event.shiftKey && field.type === "list") document.execCommand("insertLineBreak");
    else if (!event.repeat) submit();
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

function paintLabels(nodes, field, labels, wrong) {
  const states = Object.fromEntries(field.labels);
  nodes.forEach((each, at) => {
    const ring = wrong.includes(at) ? " at-marked at-mark-focus" : "";
    each.setAttribute("class", `at-node at-is-${states[labels[at]] ?? "pending"}${ring}`);
    each.setAttribute("aria-label", `${field.names[at]}: ${labels[at] || field.unlabelled}`);
    each.querySelector(".at-count").textContent = labels[at];
  });
}

// A lattice that was labelled in an earlier part.
function picture(field) {
  const node = element("div", "aq-lattice aq-picture", field.svg);
  const nodes = [...node.querySelectorAll(".at-node")];
  nodes.forEach((each) => each.setAttribute("role", "img"));
  paintLabels(nodes, field, field.answer, []);
  return node;
}

function lattice(field) {
  const node = element("div", "aq-lattice", field.svg);
  const nodes = [...node.querySelectorAll(".at-node")];
  const letters = field.labels.map(([letter]) => letter);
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
    paintLabels(nodes, field, labels, wrong);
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

function head(screen, send) {
  const dots = element("span", "aq-dots");
  for (const { tone, at, name } of screen.dots) {
    const dot = name ? button(`aq-${tone}`, "", () => send("open", { at })) : element("i", "");
    dots.append(Object.assign(dot, name && { title: name, ariaLabel: name }));
  }
  const node = element("div", "aq-head", `<b>${screen.title}</b><span>${screen.place}</span>`);
  node.firstChild.after(dots);
  return node;
}

function task(screen) {
  const earlier = screen.earlier.map(([label, html]) => `<span>${label}</span><p>${html}</p>`);
  return [
    element("p", "aq-lead", screen.lead),
    element("div", "aq-givens", screen.givens),
    ...(screen.picture ? [picture(screen.picture)] : []),
    element("div", "aq-earlier", earlier.join("")),
    element("p", "aq-prompt", screen.prompt),
  ];
}

export default {
  render({ model, el }) {
    const card = element("div", "aq-card at-colours tex2jax_ignore mathjax_ignore");
    card.dataset.numbers = "counts";
    el.append(card);
    const [buttons, notes] = [element("div", "aq-buttons"), element("div", "aq-notes")];
    notes.setAttribute("aria-live", "polite");
    let shown, field;

    // Jupyter leaves plain keys to the card, and keeps its own shortcuts, such as Ctrl+S.
    card.addEventListener("keydown", (event) => {
      const isOurs = event.key === "Enter" || !(event.ctrlKey || event.metaKey);
      card.toggleAttribute("data-lm-suppress-shortcuts", isOurs);
      if (event.key === "Enter" && event.repeat) event.preventDefault(); // a held key is one press
    });

    const send = (action, more) => model.send({ id: shown, action, answer: field?.value(), ...more });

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
      card.replaceChildren(element("div", "aq-head"), body);
    }

    function paint() {
      const screen = model.get("screen");
      if (!screen.id) return;
      const focused = card.contains(document.activeElement) && document.activeElement;
      const isNew = screen.id !== shown;
      shown = screen.id;
      if (isNew) build(screen);
      card.firstChild.replaceWith(head(screen, send));
      field?.update(screen);
      buttons.replaceChildren(...screen.buttons.map(({ action, text, main }) =>
        button(`aq-${action}${main ? " aq-main" : ""}`, text, ({ detail }) => {
          if (detail) ignoreRestOfDoubleClick();
          send(action);
        })));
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
