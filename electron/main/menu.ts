import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';

export function showPage(window: BrowserWindow, path: string): void {
  window.show();
  // The page's router follows the history, so this needs no reload.
  void window.webContents.executeJavaScript(`history.pushState(null, '', ${JSON.stringify(path)})`);
}

export function buildMenu(window: BrowserWindow): Menu {
  const isMac = process.platform === 'darwin';
  const page = (label: string, path: string, accelerator: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => showPage(window, path),
  });
  const travel = (label: string, by: number, accelerator: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => void window.webContents.executeJavaScript(`history.go(${by})`),
  });
  const separator = { type: 'separator' } as const;
  return Menu.buildFromTemplate([
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: 'File',
      submenu: [
        page('New Bakeoff', '/new', 'CmdOrCtrl+N'),
        page('Settings', '/settings', 'CmdOrCtrl+,'),
        separator,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: 'Go',
      submenu: [
        travel('Back', -1, isMac ? 'Cmd+[' : 'Alt+Left'),
        travel('Forward', 1, isMac ? 'Cmd+]' : 'Alt+Right'),
        separator,
        page('Bakeoffs', '/', 'CmdOrCtrl+1'),
        page('Models', '/models', 'CmdOrCtrl+2'),
        page('Suites', '/suites', 'CmdOrCtrl+3'),
      ],
    },
    { role: 'viewMenu' },
    { label: 'Help', submenu: [{ role: 'about' }] },
  ]);
}
