import type { MenuItemConstructorOptions } from 'electron';
import type { DesktopCommand } from '../../preload/bridge.ts';
import type { Texts } from './texts.ts';

type Role = NonNullable<MenuItemConstructorOptions['role']> & keyof Texts;

const separator: MenuItemConstructorOptions = { type: 'separator' };

export function menuTemplate(
  words: Texts,
  send: (command: DesktopCommand) => void,
): MenuItemConstructorOptions[] {
  const isMac = process.platform === 'darwin';
  const roles = (...names: Role[]): MenuItemConstructorOptions[] =>
    names.map((role) => ({ role, label: words[role] }));
  const command = (
    label: string,
    accelerator: string,
    type: Exclude<DesktopCommand['type'], 'open-files'>,
  ): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => send({ type }),
  });
  return [
    ...(isMac ? [{ role: 'appMenu' as const }] : []),
    {
      label: words.file,
      submenu: [
        command(words.newChain, 'CmdOrCtrl+N', 'new-chain'),
        command(words.import, 'CmdOrCtrl+O', 'import'),
        separator,
        command(words.settings, 'CmdOrCtrl+,', 'settings'),
        ...(isMac ? [] : [separator, ...roles('quit')]),
      ],
    },
    {
      label: words.edit,
      submenu: [...roles('undo', 'redo'), separator, ...roles('cut', 'copy', 'paste', 'selectAll')],
    },
    {
      label: words.view,
      submenu: [
        command(words.palette, 'CmdOrCtrl+K', 'palette'),
        ...roles('reload'),
        separator,
        ...roles('resetZoom', 'zoomIn', 'zoomOut'),
        separator,
        ...roles('togglefullscreen'),
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' as const, label: words.window }] : []),
  ];
}
