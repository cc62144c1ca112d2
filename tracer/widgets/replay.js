
// The notebook's side of the player: frames arrive from the kernel, a window at a time.

export default {
  render({ model, el }) {
    const waiting = new Map();
    const player = mount(el, {
      get: (name) => model.get(name),
      set(name, value) {
        model.set(name, value);
        model.save_changes();
      },
      ask(query) {
        model.send({ query });
        return new Promise((resolve) => waiting.set(query, resolve));
      },
    });
    const load = () => model.get("_window").outline && player.load(model.get("_window"));
    model.on("msg:custom", (answer) => waiting.get(answer.query)?.(answer));
    model.on("change:_window", load);
    for (const name of ["step", "numbers", "notation"]) model.on(`change:${name}`, player.paint);
    load();
    return player.stop;
  },
};
