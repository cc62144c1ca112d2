// Tells the kernel of a drag, a held key or a spell of typing. A value alone cannot say so.
// It also makes a double click one click: the second would hit whatever the first had brought.

export default {
  render({ model, el }) {
    const listening = new AbortController();
    const on = (type, listener) =>
      document.addEventListener(type, listener, { capture: true, signal: listening.signal });
    const within = (event, selector) =>
      el.closest(".at-controlled")?.contains(event.target) && event.target.closest(selector);
    let last;
    const send = (gesture) => {
      last = gesture;
      model.send({ gesture });
    };
    on("pointerdown", (event) => within(event, ".slider-container") && send("grab"));
    for (const type of ["pointerup", "pointercancel"]) {
      on(type, () => last === "grab" && send("release"));
    }
    on("keydown", (event) => {
      // Only a change of manner is sent, so that a tap's value waits behind no other message.
      const gesture = event.repeat ? "repeat" : "tap";
      if (gesture !== last && within(event, ".slider-container")) send(gesture);
    });
    on("focusin", (event) => within(event, ".widget-textarea") && send("type"));
    on("click", (event) => {
      const isAgain = event.detail > 1 && within(event, ".jupyter-button");
      if (isAgain && !within(event, ".at-ticks")) event.stopPropagation();
    });
    return () => listening.abort();
  },
};
