import type { FileChoice } from '../../preload/bridge.ts';
import { desktop } from '../api/transport.ts';

/** The desktop window knows where a file is. A browser has only its content, and its place within a chosen folder. */
export type PickedFile = { path: string } | { file: File; relativePath: string };

export function nameOf(picked: { path: string } | { file: File }): string {
  return 'file' in picked ? picked.file.name : picked.path.replace(/^.*[\\/]/, '');
}

function upload({ folders = false, multiple = false }: FileChoice): Promise<PickedFile[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple,
    webkitdirectory: folders,
  });
  return new Promise((resolve) => {
    input.addEventListener('cancel', () => resolve([]));
    input.addEventListener('change', () => {
      const all = Array.from(input.files ?? [], (file) => ({
        file,
        relativePath: file.webkitRelativePath || file.name,
      }));
      // What is hidden within a folder was never seen, and so not chosen.
      resolve(all.filter(({ relativePath }) => !relativePath.includes('/.')));
    });
    input.click();
  });
}

/** Empty if the user closes the dialog. A folder is one path on the desktop, and all its files in a browser. */
export async function chooseFiles(choice: FileChoice = {}): Promise<PickedFile[]> {
  return desktop ? (await desktop.chooseFiles(choice)).map((path) => ({ path })) : upload(choice);
}

export function pickedFrom(file: File): PickedFile {
  const path = desktop?.pathOf(file);
  return path ? { path } : { file, relativePath: file.name };
}

/** The files in a folder that was dropped on a browser, at any depth, less the hidden ones. */
export async function filesWithin(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ file, relativePath: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    for (const child of batch) if (!child.name.startsWith('.')) found.push(...(await filesWithin(child)));
  }
}
