// A one-line box that sends its text on Enter, or when it is left.

export default {
  render({ model, el }) {
    const label = Object.assign(document.createElement("span"), { className: "widget-label" });
    const input = Object.assign(document.createElement("input"), { type: "text" });
    label.textContent = model.get("description");
    input.ariaLabel = model.get("description") || model.get("placeholder");
    el.append(label, input);
    let isBeingTyped = false;

    function paint() {
      input.placeholder = model.get("placeholder");
      input.disabled = model.get("disabled");
      if (!isBeingTyped) input.value = model.get("empties") ? "" : model.get("value");
    }

    input.oninput = () => (isBeingTyped = true);
    input.onblur = () => {
      if (!isBeingTyped) return; // otherwise the typing came to nothing, and sent no change
      isBeingTyped = false;
      paint();
    };
    input.onchange = () => {
      isBeingTyped = false;
      model.send({ text: input.value });
      if (model.get("empties")) paint();
    };
    for (const name of ["value", "disabled"]) model.on(`change:${name}`, paint);
    paint();
  },
};
