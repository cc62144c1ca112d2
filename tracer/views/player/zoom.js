// Zooming and panning an SVG by its viewBox: buttons, Ctrl + wheel, a pinch, or a drag.

export function zoomable(canvas) {
  let whole, view, dragged;
  const pointers = new Map();
  const svg = () => canvas.firstElementChild;

  function show([x, y, width, height]) {
    const within = (at, size, start, full) => Math.min(Math.max(at, start), start + full - size);
    view = [within(x, width, whole[0], whole[2]), within(y, height, whole[1], whole[3]), width, height];
    svg().setAttribute("viewBox", view.join(" "));
    canvas.classList.toggle("at-zoomed", width < whole[2]);
  }

  function zoom(factor, event) {
    if (!view) return;
    const [x, y, width, height] = view;
    const scale = Math.min(Math.max(width / factor, whole[2] / 8), whole[2]) / width;
    const at = event
      ? new DOMPoint(event.clientX, event.clientY).matrixTransform(svg().getScreenCTM().inverse())
      : { x: x + width / 2, y: y + height / 2 };
    show([at.x - (at.x - x) * scale, at.y - (at.y - y) * scale, width * scale, height * scale]);
  }

  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 300), event);
  }, { passive: false });

  canvas.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, event);
    dragged = 0;
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) {
    canvas.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before || !view) return;
    const other = [...pointers.values()].find((each) => each !== before);
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    pointers.set(event.pointerId, event);
    dragged += apart(event, before);
    if (other) return zoom(apart(event, other) / apart(before, other), event);
    const { a: scale } = svg().getScreenCTM();
    const [x, y, ...size] = view;
    show([x - (event.clientX - before.clientX) / scale, y - (event.clientY - before.clientY) / scale, ...size]);
  });
  canvas.addEventListener("click", (event) => dragged > 6 && event.stopPropagation());

  return {
    zoom,
    adopt() {
      view = whole = svg()?.getAttribute("viewBox")?.split(" ").map(Number);
      canvas.classList.remove("at-zoomed");
    },
  };
}
