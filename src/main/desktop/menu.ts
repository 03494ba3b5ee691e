import type { ContextMenuParams, MenuItemConstructorOptions } from 'electron';
import type { DesktopCommand } from '../../preload/bridge.ts';
import type { Texts } from './texts.ts';

type Role = NonNullable<MenuItemConstructorOptions['role']> & keyof Texts;

const separator: MenuItemConstructorOptions = { type: 'separator' };

/** What a right click offers, which is nothing outside fields and selected text. */
export function contextMenuTemplate(
  words: Texts,
  { isEditable, selectionText, editFlags }: ContextMenuParams,
): MenuItemConstructorOptions[] {
  const item = (role: Role, enabled: boolean): MenuItemConstructorOptions => ({
    role,
    label: words[role],
    enabled,
  });
  const copy = item('copy', editFlags.canCopy);
  if (!isEditable) return selectionText ? [copy] : [];
  return [
    item('cut', editFlags.canCut),
    copy,
    item('paste', editFlags.canPaste),
    separator,
    item('selectAll', editFlags.canSelectAll),
  ];
}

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
