// A JupyterLab extension of the `nbgames` command and its sites. It makes room for the arcade, locks and runs its cell,
// and gives the game the keys.

// A classic script shares its scope with the page, hence the block.
{
  // Only this very text is run unasked: a file that is called arcade.ipynb may hold anything.
  const SOURCE = `from nbgames import Arcade

if "arcade" not in globals():  # otherwise, go on with its games
    arcade = Arcade(save="arcade-progress.json")
arcade`;

  // Read at once: JupyterLab rewrites the address while it restores its tabs.
  const isLanding =
    location.pathname.endsWith("/tree/arcade.ipynb") ||
    new URLSearchParams(location.search).get("open") === "arcade.ipynb"; // by a site's front page

  const isArcade = ({ model }) => model.type === "code" && model.sharedModel.getSource() === SOURCE;

  const select = (notebook, cell) => {
    notebook.deselectAll();
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  };

  // A key meant for the game may reach JupyterLab, where X cuts a cell and R makes it text. So the cell is locked,
  // outside the undo history, since Z would otherwise unlock it.
  const lock = ({ model }) => {
    model.sharedModel.transact(() => {
      for (const right of ["deletable", "editable"]) model.setMetadata(right, false);
    }, false);
  };

  // The game comes some time after its cell has run, and the user may have gone elsewhere by then.
  const focusGameWhenShown = (notebook, cell) => {
    const give = ({ target }) => {
      if ([document.body, notebook.node, cell.node].includes(document.activeElement)) target.focus();
    };
    cell.node.addEventListener("nbgames:shown", give, { once: true });
  };

  // On a phone even the two strips of icons take a fifth of the width. The View menu brings them back.
  const makeRoom = (shell) => {
    shell.collapseLeft();
    for (const side of ["left", "right"]) {
      if (shell.isSideTabBarVisible(side) !== innerWidth >= 560) shell.toggleSideTabBarVisibility(side);
    }
  };

  // On a phone the game needs every pixel: of the toolbar, of the status bar, and of the margins beside a cell.
  // None of this is a setting, so it lasts only while this page is open.
  const PHONE_STYLE = `@media (width < 560px) {
    .jp-Notebook:has(.nbg-landing) .jp-WindowedPanel-viewport { padding-inline: 0 }
    .jp-Notebook .jp-Cell.nbg-landing { padding-inline: 0 }
    .nbg-landing .jp-OutputCollapser { display: none }
  }`;
  const makeRoomOnPhone = (shell, panel) => {
    if (innerWidth >= 560 && innerHeight >= 460) return;
    panel.node.append(Object.assign(document.createElement("style"), { textContent: PHONE_STYLE }));
    panel.toolbar.hide();
    for (const widget of shell.widgets("bottom")) widget.parent.hide();
  };

  const activate = async ({ commands, restored, shell }) => {
    const [waiting, started] = [new WeakSet(), new WeakSet()];

    const show = async (panel, cell) => {
      await panel.sessionContext.ready;
      // In JupyterLite, Python starts long after the session is ready. Until then the cell keeps its stored picture.
      await panel.sessionContext.session?.kernel?.info;
      // JupyterLab runs whatever is selected, and the user may have moved on while the kernel started.
      const notebook = panel.content;
      const isElsewhere = notebook.mode === "edit" && notebook.activeCell !== cell;
      if (shell.currentWidget !== panel || isElsewhere || cell.isDisposed) return;
      started.add(panel);
      select(notebook, cell);
      focusGameWhenShown(notebook, cell);
      await commands.execute("notebook:run-cell");
      cell.outputArea.node.scrollIntoView({ block: "start" });
    };

    const land = async () => {
      const panel = shell.currentWidget;
      if (panel?.context?.path !== "arcade.ipynb") return;
      await panel.context.ready;
      const cell = panel.content.widgets?.find(isArcade);
      if (!cell || started.has(panel) || waiting.has(panel)) return;
      lock(cell);
      if (isLanding && shell.isSideTabBarVisible) makeRoomOnPhone(shell, panel);
      // Selected at once, so that a Shift+Enter that comes before the kernel finds the binding below.
      cell.addClass("nbg-landing");
      select(panel.content, cell);
      waiting.add(panel);
      await show(panel, cell).finally(() => waiting.delete(panel));
    };

    const describedBy = { args: { type: "object", properties: {} } };
    commands.addCommand("nbgames:show-arcade", {
      describedBy,
      execute: () => show(shell.currentWidget, shell.currentWidget.content.activeCell),
    });
    // The usual Shift+Enter goes on to the next cell, which scrolls the game away. The more specific selector wins.
    commands.addKeyBinding({
      command: "nbgames:show-arcade",
      keys: ["Shift Enter"],
      selector: ".jp-Notebook .jp-Notebook-cell.jp-CodeCell.jp-mod-active.nbg-landing",
    });
    // JupyterLab 4.2 lets these keys retype or merge even a locked cell, and later ones answer with a dialog.
    commands.addCommand("nbgames:keep-arcade", { describedBy, execute() {} });
    for (const key of [..."MRY123456", "Shift M", "Ctrl Shift M", "Ctrl Backspace"]) {
      for (const focus of [":focus", " :focus"]) {
        const selector = `.jp-Notebook.jp-mod-commandMode .jp-Notebook-cell.jp-CodeCell.nbg-landing${focus}`;
        commands.addKeyBinding({ command: "nbgames:keep-arcade", keys: [key], selector });
      }
    }

    await restored;
    // Other applications on this server, such as Voilà, have a shell with no side bar.
    if (isLanding && shell.isSideTabBarVisible) makeRoom(shell);
    shell.currentChanged?.connect(land);
    await land();
  };

  // JupyterLab waits for what `activate` returns before it restores the layout.
  const plugin = { id: "nbgames-landing:plugin", autoStart: true, activate: (app) => void activate(app) };

  // What a bundler would make of an extension that imports nothing: a module federation container.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["nbgames-landing"] = { init() {}, get: async () => () => plugin };
}
