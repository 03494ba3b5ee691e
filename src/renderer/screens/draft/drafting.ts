// The one draft in hand. It lives outside the screen, so that the model goes on while the user looks elsewhere, and
// in the window's own database, so that a reload loses neither the description nor a finished draft.
import { get, set } from 'idb-keyval';
import { atom } from 'nanostores';
import type { ChainDraft, DraftProgress } from '../../../main/app/draft/index.ts';
import { client } from '../../api/client.ts';
import { nameOf, type PickedFile } from '../../lib/choose-files.ts';

export interface DraftWork {
  description: string;
  files: PickedFile[];
  draft?: ChainDraft;
}

export interface Activity {
  /** Absent until the model is asked. */
  progress?: DraftProgress;
  cancel: () => void;
}

const slot = 'draft';
export const blankWork: DraftWork = { description: '', files: [] };

export const work = atom(blankWork);
export const activity = atom<Activity | undefined>(undefined);
export const failure = atom<unknown>(undefined);

// Without that database the screen still works, and only forgets on a reload.
get<DraftWork>(slot).then(
  (kept) => kept && work.get() === blankWork && work.set(kept),
  () => undefined,
);
work.listen(() => void set(slot, work.get()).catch(() => undefined));

export const changeWork = (changes: Partial<DraftWork>): void => work.set({ ...work.get(), ...changes });

/** Each takes the place of any file of the same name. */
export function addFiles(picked: readonly PickedFile[]): void {
  const byName = new Map([...work.get().files, ...picked].map((file) => [nameOf(file), file]));
  changeWork({ files: [...byName.values()] });
}

export async function startDrafting(): Promise<void> {
  if (activity.get()) return;
  const { description, files } = work.get();
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = (): void => controller.abort();
  failure.set(undefined);
  activity.set({ cancel });
  try {
    for await (const { progress, report } of await client.draft.propose({ description, files }, { signal })) {
      if (progress) activity.set({ progress, cancel });
      else work.set({ description, files, draft: report });
    }
  } catch (error) {
    if (!signal.aborted) failure.set(error);
  } finally {
    activity.set(undefined);
  }
}
