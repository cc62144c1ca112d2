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

    function send() {
      if (!isBeingTyped) return;
      isBeingTyped = false;
      model.send({ text: input.value });
      if (model.get("empties")) paint();
    }

    input.oninput = () => (isBeingTyped = true);
    input.onblur = send;
    input.onkeydown = (event) => {
      const isEnter = keyName(event).endsWith("Enter"); // Shift+Enter would run the cell again
      if (isEnter || belongsToControl(event)) event.stopPropagation();
      if (isEnter) send();
    };
    for (const name of ["value", "disabled"]) model.on(`change:${name}`, paint);
    paint();
  },
};
