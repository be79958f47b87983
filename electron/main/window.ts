import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import { lastPlace, rememberPlace } from './window-place.ts';

/** A window that can show the engine's page and nothing else. */
export function createWindow(url: string): BrowserWindow {
  const { isMaximized = false, ...bounds } = lastPlace() ?? {};
  const window = new BrowserWindow({
    width: 1360,
    height: 860,
    ...bounds,
    icon: join(app.getAppPath(), 'assets', 'icon.png'),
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
  if (isMaximized) window.maximize();
  window.on('close', () => rememberPlace(window));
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
  return window;
}
