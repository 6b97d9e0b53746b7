// The control of the memory benchmark: a canvas that never rests, and that talks to the kernel as often as a game does.

export default {
  /** @param {{model: import("../nbgames/static/core/types.js").Model, el: HTMLElement}} view */
  render({ model, el }) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 280, height: 480 });
    const draw = () => {
      canvas.getContext("2d")?.reset();
      canvas.getContext("2d")?.fillText(`${model.get("count")} ${performance.now()}`, 20, 20);
      canvas.dataset.drawn = "moving";
      requestAnimationFrame(draw);
    };
    setInterval(() => model.send({}), 600);
    el.append(canvas);
    draw();
  },
};
