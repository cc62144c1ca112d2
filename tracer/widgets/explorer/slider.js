// A slider that reports each move, with the drag or the key press that it is part of.

export default {
  render({ model, el }) {
    const label = el.appendChild(document.createElement("label"));
    const name = Object.assign(document.createElement("span"), { className: "widget-label" });
    const input = Object.assign(document.createElement("input"), { type: "range" });
    name.textContent = model.get("description");
    label.append(name, input);
    const listening = new AbortController();
    let stops = [], gesture = 0, held = false;

    // Nothing moves under the hand, or back to where it was some moves ago.
    function paint() {
      const shown = model.get("shown");
      if (held || !shown.stops || shown.after !== (model.get("move").id ?? 0)) return;
      stops = shown.stops;
      Object.assign(input, { max: stops.length - 1, value: shown.at, ariaValueText: shown.text });
    }

    function report() {
      model.set("move", { id: Math.random(), gesture, held, to: stops[input.value] });
      model.save_changes();
    }

    function release() {
      if (!held) return;
      held = false;
      if (model.get("move").gesture === gesture) report();
      paint();
    }

    input.oninput = report;
    input.onpointerdown = ({ button }) => ([gesture, held] = [Math.random(), button === 0]);
    input.onkeydown = (event) => {
      if (!event.repeat && !held) gesture = Math.random();
      if (belongsToControl(event)) event.stopPropagation();
    };
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, release, { capture: true, signal: listening.signal });
    }
    model.on("change:shown", paint);
    paint();
    return () => listening.abort();
  },
};
