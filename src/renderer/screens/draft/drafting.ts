// The one draft in hand. It lives outside the screen, so that the model goes on while the user looks elsewhere, and
// in the library, so that a reload loses neither the description nor a finished draft.
import { atom } from 'nanostores';
import type { ChainDraft, DraftProgress } from '../../../main/app/draft/index.ts';
import { client, showError } from '../../api/client.ts';
import { nameOf, type PickedFile } from '../../lib/choose-files.ts';
import { createKeeper } from '../../lib/unsaved.ts';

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

const site = { screen: 'draft', chainId: null } as const;
export const blankWork: DraftWork = { description: '', files: [] };

export const work = atom(blankWork);
export const activity = atom<Activity | undefined>(undefined);
export const failure = atom<unknown>(undefined);

/** A tab comes back to its own draft, and a new one takes up the latest. */
async function keepInLibrary(): Promise<void> {
  const kept = await client.unsaved
    .open({ ...site, id: sessionStorage.getItem('draft'), orNewest: true })
    .catch(showError);
  const takesUp = kept && work.get() === blankWork;
  if (takesUp) work.set({ ...(JSON.parse(kept.content) as DraftWork), files: kept.files });
  const keeper = createKeeper(takesUp ? kept.id : undefined);
  keeper.watch();
  work[takesUp ? 'listen' : 'subscribe'](({ files, ...rest }) => {
    const isBlank = !rest.description && !rest.draft && files.length === 0;
    sessionStorage.setItem('draft', keeper.id);
    keeper.keep(
      isBlank ? null : () => ({ ...site, title: '', content: JSON.stringify(rest), files: [...files] }),
    );
  });
}
void keepInLibrary();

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
