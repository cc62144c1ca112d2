// Tells the kernel where a drag, a key press or a spell of typing begins. A value cannot say so.
// It also makes a double click one click: the second would hit whatever the first had brought.

export default {
  render({ model, el }) {
    const listening = new AbortController();
    const on = (type, listener) =>
      document.addEventListener(type, listener, { capture: true, signal: listening.signal });
    const within = (event, selector) =>
      el.closest(".at-controlled")?.contains(event.target) && event.target.closest(selector);
    let dragging = false;
    on("pointerdown", (event) => {
      if (!within(event, ".slider-container")) return;
      dragging = true;
      model.send({ gesture: "grab" });
    });
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => {
        if (dragging) model.send({ gesture: "release" });
        dragging = false;
      });
    }
    on("keydown", (event) => {
      if (!event.repeat && within(event, ".slider-container")) model.send({ gesture: "key" });
    });
    on("focusin", (event) => {
      if (within(event, ".widget-textarea")) model.send({ gesture: "key" });
    });
    on("click", (event) => {
      const isAgain = event.detail > 1 && within(event, ".jupyter-button");
      if (isAgain && !within(event, ".at-ticks")) event.stopPropagation();
    });
    return () => listening.abort();
  },
};
