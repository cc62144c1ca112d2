// A box that sends a name and empties itself at once, so that the next can be typed straight away.

export default {
  render({ model, el }) {
    const input = el.appendChild(document.createElement("input"));
    input.type = "text";
    input.placeholder = input.ariaLabel = model.get("placeholder");
    input.onchange = () => {
      model.send({ name: input.value });
      input.value = "";
    };
    const paint = () => (input.disabled = model.get("disabled"));
    model.on("change:disabled", paint);
    paint();
  },
};
