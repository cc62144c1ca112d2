// Tells the kernel when a spell of typing begins, which a value alone cannot say.
// It also makes a double click one click: the second would hit whatever the first had brought.
// And it keeps a control's keys from Jupyter, to which the m of "medium" turns the cell into text.

export default {
  render({ model, el }) {
    const listening = new AbortController();
    const on = (type, listener) =>
      document.addEventListener(type, listener, { capture: true, signal: listening.signal });
    const within = (event, selector) =>
      el.closest(".at-controlled")?.contains(event.target) && event.target.closest(selector);
    on("focusin", (event) => within(event, ".widget-textarea") && model.send({}));
    on("keydown", (event) => {
      const isBare = within(event, ".widget-dropdown, .widget-checkbox");
      if (isBare && belongsToControl(event)) event.stopPropagation();
    });
    on("click", (event) => {
      const isAgain = event.detail > 1 && within(event, ".jupyter-button");
      if (isAgain && !within(event, ".at-ticks")) event.stopPropagation();
    });
    return () => listening.abort();
  },
};
