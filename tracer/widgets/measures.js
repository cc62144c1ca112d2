// Paints the HTML that Python writes, and turns input into traits. It holds no wording.

export default {
  render({ model, el }) {
    const root = el.appendChild(document.createElement("div"));
    root.className = "at-measures at-colours tex2jax_ignore mathjax_ignore";
    const parts = {};
    for (const name of ["controls", "body", "opened"]) {
      parts[name] = root.appendChild(document.createElement("div"));
      parts[name].className = `at-${name}`;
    }
    const painted = {};
    const stopsOf = (control) => control.dataset.stops && JSON.parse(control.dataset.stops);

    function paint() {
      const { trait, page } = root.contains(document.activeElement) ? document.activeElement.dataset : {};
      const wasNext = page && !document.activeElement.nextElementSibling;
      for (const [name, part] of Object.entries(parts)) {
        const html = model.get(`_${name}`);
        if (html === painted[name]) continue;
        part.innerHTML = painted[name] = html;
        if (name === "controls" && trait) part.querySelector(`[data-trait="${trait}"]`).focus();
        if (name === "body" && page) part.querySelector(`[data-page]:${wasNext ? "last" : "first"}-of-type`)?.focus();
      }
      root.lang = model.get("lang");
      root.querySelectorAll("[data-trait]").forEach(showValue);
      for (const each of root.querySelectorAll("[data-rule]")) {
        each.classList.toggle("at-open", Number(each.dataset.rule) === model.get("rule"));
      }
    }

    function showValue(control) {
      const value = model.get(control.dataset.trait), stops = stopsOf(control);
      if (control.type === "checkbox") control.checked = value;
      else if (stops) control.value = stops.findLastIndex((stop) => stop <= value);
      else if (control.matches("select") || control !== document.activeElement) control.value = value;
    }

    function set(trait, value) {
      model.set(trait, value);
      model.save_changes();
    }

    root.addEventListener("keydown", (event) => belongsToControl(event) && event.stopPropagation());
    // A slider and a number answer at once; typed text waits for Enter.
    root.addEventListener("input", ({ target }) => {
      if (target.type === "range") set(target.dataset.trait, stopsOf(target)[target.value]);
      else if (target.type === "number" && target.validity.valid) set(target.dataset.trait, Number(target.value));
      else if (target.type === "search" && !target.value) set(target.dataset.trait, "");
    });
    root.addEventListener("change", ({ target }) => {
      if (target.type === "checkbox") set(target.dataset.trait, target.checked);
      else if (!["range", "number"].includes(target.type)) set(target.dataset.trait, target.value);
    });
    root.addEventListener("click", ({ target }) => {
      const { rule, page } = target.closest("[data-rule], [data-page]")?.dataset ?? {};
      if (rule) set("rule", Number(rule));
      if (page) set("page", Number(page));
    });
    model.on("change", paint);
    paint();
  },
};
