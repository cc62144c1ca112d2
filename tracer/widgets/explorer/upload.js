// A button that sends a file to the kernel, in pieces: Jupyter drops a message of over 10 MB.

const PIECE = 4_000_000;

export default {
  render({ model, el }) {
    const button = document.createElement("button");
    button.className = "jupyter-widgets jupyter-button widget-button";
    button.textContent = model.get("description");
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    button.onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      const { name, size } = file;
      const end = size > model.get("most_bytes") ? 0 : size;
      button.disabled = true;
      try {
        for (let start = 0; start === 0 || start < end; start += PIECE) {
          const piece = await file.slice(start, Math.min(start + PIECE, end)).arrayBuffer();
          const place = { first: start === 0, last: start + PIECE >= end };
          model.send({ name, size, ...place }, undefined, [piece]);
        }
      } finally {
        button.disabled = false;
        input.value = ""; // so that the same file can be sent again once it is mended
      }
    };
    el.append(button, input);
  },
};
