// Unsaved work is kept in the library, so that it outlasts a reload, the window and its port.
import { client, type Inputs } from '../api/client.ts';
import { connection } from '../api/transport.ts';
import { toast } from '../components/toast.tsx';
import { i18n } from '../locales/i18n.ts';
import type { PickedFile } from './choose-files.ts';

type Stored = Inputs['unsaved']['keep'];
export type WorkToKeep = Pick<Stored, 'screen' | 'chainId' | 'title' | 'content'> & { files: PickedFile[] };

export interface Keeper {
  id: string;
  /** Writes after a pause in the typing. Null says that nothing is unsaved. */
  keep: (work: (() => WorkToKeep) | null) => void;
  flush: () => Promise<void>;
  /** Flushes when the page is left and after a lost connection. Stopping it flushes too. */
  watch: () => () => void;
}

const pause = 300;
let uploads = new WeakMap<File, Promise<string>>();

async function stored(picked: PickedFile): Promise<Stored['files'][number]> {
  if ('path' in picked) return { name: picked.path, uploadSha256: null };
  const upload = uploads.get(picked.file) ?? client.unsaved.upload(picked.file);
  uploads.set(picked.file, upload);
  return { name: picked.file.name, uploadSha256: await upload };
}

function onceOpen(then: () => void): void {
  const stop = connection.listen((state) => {
    if (state !== 'open') return;
    stop();
    then();
  });
}

export async function storeWork(id: string, { files, ...work }: WorkToKeep): Promise<void> {
  await client.unsaved.keep({ ...work, id, files: await Promise.all(files.map(stored)) });
}

/** It writes under an id of its own, even if it `carriesOn` earlier work, because another window may have that open too. */
export function createKeeper(carriesOn?: string): Keeper {
  const id = crypto.randomUUID();
  let inLibrary = carriesOn;
  let latest: (() => WorkToKeep) | null | undefined;
  let timer: number | undefined;

  async function write(): Promise<void> {
    const [source, replaces] = [latest, inLibrary];
    if (source) {
      const { files: picked, ...work } = source();
      const files = await Promise.all(picked.map(stored));
      if (source !== latest) return;
      inLibrary = id;
      await client.unsaved.keep({ ...work, id, replaces, files });
    } else if (source === null && replaces) {
      await client.unsaved.forget({ id: replaces });
      if (!latest) inLibrary = undefined;
    }
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    // The write waits, even if the screen is left. The window says that the connection is lost, and leaving the page asks first.
    if (connection.get() === 'lost') return new Promise((resolve) => onceOpen(() => resolve(flush())));
    return write().catch(() => {
      uploads = new WeakMap();
      toast(i18n.t('editor:notKept'), { failed: true });
    });
  }

  function onUnload(event: Event): void {
    if (connection.get() === 'open') void flush();
    else if (latest) event.preventDefault();
  }

  return {
    id,
    keep(work) {
      latest = work;
      clearTimeout(timer);
      timer = window.setTimeout(() => void flush(), pause);
    },
    flush,
    watch() {
      addEventListener('beforeunload', onUnload);
      // A write that was under way when the connection broke may not have arrived.
      const stop = connection.listen((state) => void (state === 'lost' && flush()));
      return () => {
        removeEventListener('beforeunload', onUnload);
        stop();
        void flush();
      };
    },
  };
}
