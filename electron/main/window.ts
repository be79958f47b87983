import { BrowserWindow, nativeTheme } from 'electron';

/** A window that can show the engine's page and nothing else. */
export async function openWindow(url: string): Promise<BrowserWindow> {
  const window = new BrowserWindow({
    width: 1360,
    height: 860,
    minWidth: 1100,
    minHeight: 700,
    title: 'Bakeoff',
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16171a' : '#ffffff',
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webviewTag: false,
      spellcheck: false,
    },
  });
  const { origin } = new URL(url);
  const stayHome = (event: { preventDefault: () => void }, target: string): void => {
    if (new URL(target).origin !== origin) event.preventDefault();
  };
  const { webContents } = window;
  webContents.on('will-navigate', stayHome);
  webContents.on('will-redirect', stayHome);
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission === 'clipboard-sanitized-write'),
  );
  await window.loadURL(url);
  return window;
}
