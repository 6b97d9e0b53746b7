// The least that a widget with a kernel can do: send each input, and draw the number that comes back.

export default {
  /** @param {{model: import("../nbgames/static/core/types.js").Model, el: HTMLElement}} view */
  render({ model, el }) {
    const [canvas, spare] = [0, 1].map(() => document.createElement("canvas"));
    const draw = () => {
      spare.width = canvas.width;
      spare.getContext("2d")?.fillText(`${model.get("count")}`, 20, 20);
      canvas.getContext("2d")?.reset();
      canvas.getContext("2d")?.drawImage(spare, 0, 0);
      canvas.dataset.drawn = "still";
    };
    Object.assign(canvas, { className: "echo", tabIndex: 0 });
    canvas.setAttribute("data-lm-suppress-shortcuts", "true");
    canvas.addEventListener("keydown", (event) => {
      event.preventDefault();
      model.send({});
    });
    canvas.addEventListener("pointerdown", () => model.send({}));
    canvas.addEventListener("pointermove", (event) => event.buttons && model.send({}));
    model.on("change:count", draw);
    el.append(canvas);
    requestAnimationFrame(draw);
  },
};
