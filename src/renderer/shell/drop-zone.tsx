import { FileDown, Paperclip } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { perform } from '../api/client.ts';
import { desktop } from '../api/transport.ts';
import { filesWithin, pickedFrom, type PickedFile } from '../lib/choose-files.ts';
import { attachFiles } from '../screens/files/actions.ts';
import { importFiles } from '../screens/import/import-files.tsx';
import styles from './shell.module.css';

/** An element with `data-chain-id` and `data-chain-name` takes documents as that chain's attachments. */
function chainUnder({ target }: DragEvent): HTMLElement | null {
  return target instanceof Element ? target.closest('[data-chain-id]') : null;
}

/** A chain's page fills most of the window, so a chain or a bundle that is dropped on it is still imported. */
async function isForImport(file: File): Promise<boolean> {
  if (/\.(tar\.gz|tgz|tar|reprise)$/i.test(file.name)) return true;
  if (!/\.jsonl?$/i.test(file.name)) return false;
  // Without its zero bytes, the ASCII in UTF-16 reads as it does in UTF-8.
  const start = (await file.slice(0, 2 ** 22).text()).replaceAll('\0', '');
  return /"(steps|step_results)"\s*:/.test(start);
}

async function receive(
  dropped: { file: File | null; entry: FileSystemEntry | null }[],
  chainId?: string,
): Promise<void> {
  const toImport: PickedFile[] = [];
  const toAttach: PickedFile[] = [];
  for (const { file, entry } of dropped) {
    if (entry?.isDirectory && !desktop) toImport.push(...(await filesWithin(entry)));
    else if (file)
      (!chainId || entry?.isDirectory || (await isForImport(file)) ? toImport : toAttach).push(
        pickedFrom(file),
      );
  }
  // Documents that come with a chain file are that chain's own.
  if (chainId && toImport.length === 0) await attachFiles(chainId, toAttach);
  else importFiles([...toImport, ...toAttach]);
}

/** Takes files dropped anywhere in the window, unless a screen has taken them, and says beforehand what will happen. */
export function DropZone(): ReactNode {
  const { t } = useTranslation('library');
  const [over, setOver] = useState<{ chainName?: string }>();

  useEffect(() => {
    const controller = new AbortController();
    let target: HTMLElement | null = null;
    function show(state: typeof over, element: HTMLElement | null = null): void {
      target?.removeAttribute('data-dropping');
      target = element;
      target?.setAttribute('data-dropping', '');
      setOver(state);
    }
    const isOurs = (event: DragEvent): boolean =>
      !event.defaultPrevented && (event.dataTransfer?.types.includes('Files') ?? false);

    function onOver(event: DragEvent): void {
      if (!isOurs(event)) return show(undefined);
      event.preventDefault();
      const chain = chainUnder(event);
      show({ chainName: chain?.dataset.chainName }, chain);
    }
    function onDrop(event: DragEvent): void {
      show(undefined);
      if (!isOurs(event)) return;
      event.preventDefault();
      // The items can be read only during the event.
      const dropped = Array.from(event.dataTransfer?.items ?? [], (item) => ({
        file: item.getAsFile(),
        entry: item.webkitGetAsEntry(),
      }));
      const chainId = chainUnder(event)?.dataset.chainId;
      perform(() => receive(dropped, chainId));
    }
    addEventListener('dragover', onOver, controller);
    addEventListener('drop', onDrop, controller);
    addEventListener('dragleave', (event) => event.relatedTarget ?? show(undefined), controller);
    return () => controller.abort();
  }, []);

  if (!over) return null;
  const { chainName } = over;
  return (
    <div className={styles.drop} data-whole={chainName === undefined}>
      <p>
        {chainName === undefined ? <FileDown /> : <Paperclip />}
        {chainName === undefined ? t('drop.import') : t('drop.attach', { name: chainName })}
      </p>
    </div>
  );
}
