// A stand-in for a notebook's front end. It shows anywidgets, and boxes of them, as anywidget does, but has no widget manager.

const socket = new WebSocket(`ws://${location.host}${location.pathname}comms`);
const connected = new Promise((resolve) => socket.addEventListener("open", resolve));
const models = new Map();
const echoes = [];

const decode = (text) => new DataView(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
const bytesOf = (data) => new Uint8Array(data.buffer ?? data, data.byteOffset, data.byteLength);
const encode = (data) => btoa(Array.from(bytesOf(data), (byte) => String.fromCharCode(byte)).join(""));

class Model {
  state = {};
  unsaved = {};
  listeners = new Set();
  closing = new AbortController();

  constructor(id) {
    this.id = id;
    this.ready = new Promise((resolve) => {
      this.loaded = resolve;
    });
    this.post({ method: "request_state" });
  }

  post(data, buffers = []) {
    if (this.closing.signal.aborted || socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify({ id: this.id, data, buffers: buffers.map(encode) }));
  }

  receive({ kind, data, buffers }) {
    if (kind === "comm_close") {
      this.closing.abort();
    } else if (data.method === "custom") {
      this.emit("msg:custom", data.content, buffers.map(decode));
    } else if (data.method === "update") {
      for (const [index, path] of data.buffer_paths.entries()) {
        path.slice(0, -1).reduce((part, key) => part[key], data.state)[path.at(-1)] = decode(buffers[index]);
      }
      this.update(data.state);
      if ("_model_name" in data.state) this.loaded(this);
    }
  }

  // As in Backbone: all values are set before any listener is told, and an equal value is no change.
  update(state) {
    const changed = Object.keys(state).filter((key) => JSON.stringify(state[key]) !== JSON.stringify(this.state[key]));
    Object.assign(this.state, state);
    for (const name of changed) this.emit(`change:${name}`);
    if (changed.length > 0) this.emit("change");
    return changed;
  }

  emit(event, ...details) {
    for (const { events, listener } of [...this.listeners]) if (events.includes(event)) listener(...details);
  }

  /** The `model` of one view, whose listeners end with it. */
  handle(signal) {
    const own = (entry) => entry.signal === signal;
    const off = (event, listener) => {
      for (const entry of [...this.listeners].filter(own)) {
        if ((!event || entry.events.includes(event)) && (!listener || entry.listener === listener)) {
          this.listeners.delete(entry);
        }
      }
    };
    signal.addEventListener("abort", () => off());
    return {
      get: (name) => this.state[name],
      set: (name, value) => {
        this.unsaved[name] = value;
        if (this.update({ [name]: value }).length === 0) delete this.unsaved[name];
      },
      save_changes: () => {
        if (Object.keys(this.unsaved).length > 0)
          this.post({ method: "update", state: this.unsaved, buffer_paths: [] });
        this.unsaved = {};
      },
      send: (content, _callbacks, buffers) => this.post({ method: "custom", content }, buffers),
      on: (event, listener) => this.listeners.add({ events: event.split(" "), listener, signal }),
      off,
    };
  }

  async load() {
    document.head.append(Object.assign(document.createElement("style"), { textContent: this.state._css ?? "" }));
    const module = await import(URL.createObjectURL(new Blob([this.state._esm], { type: "text/javascript" })));
    const front = typeof module.default === "function" ? await module.default() : module.default;
    await front.initialize?.({ model: this.handle(this.closing.signal), signal: this.closing.signal });
    return front;
  }
}

socket.addEventListener("message", ({ data }) => {
  const message = JSON.parse(data);
  if (message.echo) echoes.shift()();
  else models.get(message.id)?.receive(message);
});

/** Keeps a view of each of a box's children in `el`. A child that stays keeps its view. */
function fill(el, model, signal) {
  const views = new Map();
  const arrange = () => {
    const ids = model.get("children").map((reference) => reference.replace("IPY_MODEL_", ""));
    for (const [id, view] of views) if (!ids.includes(id) && views.delete(id)) view.remove();
    for (const [index, id] of ids.entries()) {
      if (!views.has(id)) views.set(id, makeView(id, signal));
      if (el.children[index] !== views.get(id).el) el.insertBefore(views.get(id).el, el.children[index] ?? null);
    }
    return Promise.all([...views.values()].map((view) => view.rendered));
  };
  el.classList.add(model.get("_view_name"), ...model.get("_dom_classes"));
  model.on("change:children", arrange);
  return arrange();
}

function makeView(id, ...ends) {
  if (!models.has(id)) models.set(id, new Model(id));
  const model = models.get(id);
  const removal = new AbortController();
  const signal = AbortSignal.any([removal.signal, model.closing.signal, ...ends]);
  const el = Object.assign(document.createElement("div"), { className: "jupyter-widgets" });
  signal.addEventListener("abort", () => el.remove());
  const rendered = model.ready.then(async () => {
    if (!model.state._esm) return fill(el, model.handle(signal), signal);
    model.front ??= model.load();
    const cleanUp = await (await model.front).render({ model: model.handle(signal), el, signal });
    if (cleanUp) signal.addEventListener("abort", cleanUp);
  });
  return { el, rendered, remove: () => removal.abort() };
}

const outputs = [];
const keysDown = new Set();
addEventListener("keydown", (event) => keysDown.add(event.code), { capture: true });
addEventListener("keyup", (event) => keysDown.delete(event.code), { capture: true });

window.host = {
  keysDown,
  /** Shows a widget in a new output, and returns that output's number. */
  async show(id) {
    await connected;
    const view = makeView(id);
    const output = Object.assign(document.createElement("div"), { className: "output" });
    const number = outputs.push(view) - 1;
    output.append(view.el);
    document.querySelector("main").append(output);
    await view.rendered;
    return number;
  },
  async echo() {
    await connected;
    socket.send(JSON.stringify({ echo: true }));
    await new Promise((resolve) => echoes.push(resolve));
  },
  remove: (number) => outputs[number].remove(),
};
