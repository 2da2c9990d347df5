// A stand-in for the `electron` module that keeps the rules which electron.d.ts states.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';

/** Emits as Electron does, and says whether a listener called `preventDefault`. */
export function emitCancellable(emitter, name, details = {}, ...rest) {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) }, ...rest);
  return prevented;
}

/** `showPage(window, url)` displays a window's page. `seen` records what the app asked for. */
export function electronDouble({ appPath, showPage, isFirstInstance = true }) {
  const seen = { paths: {}, errors: [], dialogs: [], windows: [], handlers: {}, session: {} };
  const dialogAnswers = [];
  let isReady = false;
  const needsReady = (what) => assert(isReady, `${what} is only available once the app is ready`);
  const needsEarly = (what) => assert(!isReady, `${what} must be called before the app is ready`);

  const app = new EventEmitter();
  const ready = new Promise((resolve) => app.once('ready', resolve));
  const exited = new Promise((resolve) => (app.exit = resolve));
  Object.assign(app, {
    getAppPath: () => appPath,
    whenReady: () => ready,
    setPath(name, path) {
      needsEarly('setPath');
      assert(existsSync(path), 'setPath throws on a folder that does not exist');
      seen.paths[name] = path;
    },
    requestSingleInstanceLock(data) {
      seen.lock = { data: JSON.parse(JSON.stringify(data)), keyedOn: seen.paths.userData };
      return isFirstInstance;
    },
    quit() {
      for (const window of [...seen.windows]) window.close({ quitting: true });
      if (!emitCancellable(app, 'will-quit')) app.exit(0);
    },
  });

  class BrowserWindow extends EventEmitter {
    static getAllWindows = () => seen.windows;
    #maximized = false;

    constructor(options) {
      needsReady('BrowserWindow');
      super();
      this.options = options;
      this.bounds = { x: 40, y: 30, width: options.width, height: options.height };
      this.webContents = Object.assign(new EventEmitter(), {
        destroyed: false,
        isDestroyed: () => this.webContents.destroyed,
        setWindowOpenHandler: (handler) => (this.onWindowOpen = handler),
        send: (channel, ...args) => {
          assert(!this.webContents.destroyed, 'Object has been destroyed');
          this.webContents.emit('sent', channel, structuredClone(args));
        },
      });
      seen.windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
    }

    loadURL = (url) => (this.loading = showPage(this, url));
    getNormalBounds = () => this.bounds;
    maximize = () => (this.#maximized = true);
    isMaximized = () => this.#maximized;
    isMinimized = () => false;
    focus = () => (this.focused = true);

    close({ quitting = false } = {}) {
      this.emit('close');
      this.webContents.destroyed = true;
      seen.windows.splice(seen.windows.indexOf(this), 1);
      this.emit('closed');
      if (!quitting) app.emit('window-all-closed');
    }
  }

  const ask = async (window, options) => {
    assert(window instanceof BrowserWindow);
    seen.dialogs.push(options);
    const filePath = dialogAnswers.shift() ?? '';
    return { canceled: !filePath, filePath, filePaths: filePath ? [filePath] : [] };
  };

  const electron = {
    app,
    BrowserWindow,
    ipcMain: new EventEmitter(),
    nativeTheme: { themeSource: 'system', shouldUseDarkColors: false },
    dialog: {
      showOpenDialog: ask,
      showSaveDialog: ask,
      showErrorBox: (_title, text) => seen.errors.push(text),
    },
    Menu: {
      buildFromTemplate: (items) => ({ items, popup: () => (seen.popup = items) }),
      setApplicationMenu({ items }) {
        needsReady('Menu');
        seen.menu = items;
      },
    },
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        needsEarly('registerSchemesAsPrivileged');
        assert(!seen.schemes, 'registerSchemesAsPrivileged can be called only once');
        seen.schemes = schemes;
      },
      handle(scheme, handler) {
        needsReady('protocol.handle');
        seen.handlers[scheme] = handler;
      },
    },
    screen: {
      getAllDisplays() {
        needsReady('screen');
        return [{ workArea: { x: 0, y: 0, width: 1920, height: 1080 } }];
      },
    },
    session: {
      get defaultSession() {
        needsReady('session');
        return {
          setPermissionCheckHandler: (handler) => (seen.session.check = handler),
          setPermissionRequestHandler: (handler) => (seen.session.request = handler),
          setSpellCheckerEnabled: (enabled) => (seen.session.spellcheck = enabled),
          setSpellCheckerLanguages: (languages) => (seen.session.dictionaries = languages),
        };
      },
    },
  };

  function becomeReady() {
    isReady = true;
    app.emit('ready');
  }

  return { electron, seen, dialogAnswers, becomeReady, exited };
}
