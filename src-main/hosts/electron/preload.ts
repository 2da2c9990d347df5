import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { IPC_CHANNEL, type ElectronBridge, type HostMessage } from '#shared/transport.ts';

const bridge: ElectronBridge = {
  send: (message) => ipcRenderer.send(IPC_CHANNEL, message),
  // The event is left behind: it would hand `ipcRenderer` to the page.
  listen: (receive) =>
    void ipcRenderer.on(IPC_CHANNEL, (_event, message: HostMessage) => receive(message)),
  pathOf: (file) => webUtils.getPathForFile(file as File),
};

contextBridge.exposeInMainWorld('hookbench', bridge);
