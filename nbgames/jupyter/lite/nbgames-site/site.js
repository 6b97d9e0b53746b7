// A JupyterLab extension for the sites that `nbgames --site` builds. It opens the file of the link, sees to what is
// saved, and says why nothing runs yet.

// A classic script shares its scope with the page, hence the block.
{
  const PATIENCE = 90_000; // milliseconds
  const STARTING = "Python is starting in your browser. The first visit may take a minute.";
  const STUCK = "Python has still not started. The network may be slow, or may block";
  const NO_FILES =
    "Your progress is not kept, and Python cannot read this site's files. That needs an https:// address.";

  const STYLE = `
    .nbg-site-notice {
      position: absolute; z-index: 10; left: 50%; bottom: 24px; translate: -50%;
      box-sizing: border-box; width: max-content; max-width: min(90%, 46em); padding: 14px 20px; border-radius: 10px;
      font: 16px / 1.4 var(--jp-ui-font-family); color: #fff; background: #151a28; box-shadow: 0 4px 18px #0006;
      pointer-events: none;
    }`;

  // Read at once: JupyterLab rewrites the address while it restores its tabs. The front page passes a link's "path" on
  // as "open", since JupyterLite's own way opens the side bar, and hangs beside "reset".
  const wanted = new URLSearchParams(location.search).get("open")?.normalize();

  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  const pyodideHost = () => {
    const { litePluginSettings } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const isCarried = Object.values(litePluginSettings).some((settings) => settings.pyodideUrl);
    return isCarried ? location.host : "cdn.jsdelivr.net";
  };

  // The first cell counts too, since it imports nbgames.
  const hasStarted = async (kernel) => {
    await kernel.info;
    await pause(300);
    if (kernel.status === "busy") await new Promise((resolve) => kernel.statusChanged.connect(resolve));
  };

  const showStart = async (panel, kernel) => {
    const notice = document.createElement("div");
    Object.assign(notice, { className: "nbg-site-notice", role: "status", textContent: STARTING });
    panel.node.append(notice);
    const late = setTimeout(() => {
      notice.textContent = `${STUCK} ${pyodideHost()}. Wait, or reload the page.`;
    }, PATIENCE);
    const disposed = new Promise((resolve) => kernel.disposed.connect(resolve));
    await Promise.race([hasStarted(kernel), disposed]).catch(() => {});
    clearTimeout(late);
    notice.remove();
  };

  // A change is saved within seconds, and the pupil's copy then hides the teacher's newer ones. So a kernel's start and
  // the arcade's own run, which JupyterLab takes for changes, count as none.
  const saveOnlyWork = async ({ context }) => {
    await context.ready;
    const { model } = context;
    const state = (cell) => [cell.cell_type, cell.getSource(), cell.id === "arcade" || cell.execution_count];
    const work = () => JSON.stringify(model.sharedModel.cells.map(state));
    const opened = work();
    const changed = (_, { name, newValue }) => {
      if (name !== "dirty" || !newValue) return;
      if (work() === opened) model.dirty = false;
      else model.stateChanged.disconnect(changed);
    };
    model.stateChanged.connect(changed);
    model.dirty = false;
  };

  const warn = (commands, message) =>
    commands.execute("apputils:notify", { message, type: "warning", options: { autoClose: false } });

  const followLink = async ({ commands, restored, serviceManager, shell }, path) => {
    // Asked while JupyterLab starts, which opens a launcher if nothing else comes at once.
    const file = await serviceManager.contents.get(path, { content: false }).catch(() => null);
    await restored;
    const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (isReload && shell.currentWidget?.context) return; // a reload stays where it was
    if (!file) {
      await warn(commands, `This site has no "${path}". Check the link, or choose a file from the list.`);
      await commands.execute("filebrowser:activate");
    } else {
      await commands.execute(file.type === "directory" ? "filebrowser:go-to-path" : "docmanager:open", { path });
    }
  };

  const activate = async (app) => {
    const { commands, restored, shell } = app;
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    const watched = new WeakSet();
    const watch = () => {
      const panel = shell.currentWidget;
      if (!panel?.context || !panel.sessionContext || watched.has(panel)) return;
      watched.add(panel);
      if (panel.context.model.cells) saveOnlyWork(panel);
      const show = () => panel.sessionContext.session?.kernel && showStart(panel, panel.sessionContext.session.kernel);
      panel.sessionContext.kernelChanged.connect(show);
      show();
    };
    shell.currentChanged.connect(watch);
    if (wanted) followLink(app, wanted);
    await restored;
    watch();
    // The kernel reaches the page's files through a service worker, or else through shared memory.
    if (!navigator.serviceWorker && !crossOriginIsolated) await warn(commands, NO_FILES);
    // Otherwise a browser that is short of room may clear the pupil's work. Only an https page can ask.
    await navigator.storage?.persist();
  };

  // JupyterLab waits for what `activate` returns before it restores the layout.
  const plugin = { id: "nbgames-site:plugin", autoStart: true, activate: (app) => void activate(app) };

  // What a bundler would make of an extension that imports nothing: a module federation container.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["nbgames-site"] = { init() {}, get: async () => () => plugin };
}
