// What the user has changed for the next run of a chain. It outlasts a visit to any other screen, and a reload.
import { useStore } from '@nanostores/react';
import { atom, type WritableAtom } from 'nanostores';
import type { Inputs } from '../../api/client.ts';
import { chooseFiles, nameOf } from '../../lib/choose-files.ts';

export type RunForm = Omit<Extract<Inputs['preflight']['check'], { chain: string }>, 'chain'>;

export type ReadingForm = Pick<RunForm, 'reading' | 'passageTokens' | 'pages'>;

interface KeptForm {
  options: RunForm;
  /** The uploads that a reload has dropped, since an upload cannot be written down. */
  lostFiles: string[];
}

const blank: KeptForm = { options: {}, lostFiles: [] };
const forms = new Map<string, WritableAtom<KeptForm>>();

function writeDown(key: string, { options, lostFiles }: KeptForm): void {
  const { files } = options;
  const lasting: KeptForm = {
    options: { ...options, files: files?.filter((given) => 'path' in given) },
    lostFiles: [...lostFiles, ...(files ?? []).flatMap((given) => ('file' in given ? given.file.name : []))],
  };
  try {
    sessionStorage.setItem(key, JSON.stringify(lasting));
  } catch {
    // A task too long to store still serves until a reload.
    sessionStorage.removeItem(key);
  }
}

function formOf(chainId: string): WritableAtom<KeptForm> {
  const known = forms.get(chainId);
  if (known) return known;
  const key = `run-form ${chainId}`;
  const form = atom((JSON.parse(sessionStorage.getItem(key) ?? 'null') as KeptForm | null) ?? blank);
  form.listen((kept) => writeDown(key, kept));
  forms.set(chainId, form);
  return form;
}

function changeForm(chainId: string, changes: RunForm): void {
  const form = formOf(chainId);
  const { options, lostFiles } = form.get();
  // Pages were chosen of the files as they were.
  const stale = 'files' in changes || 'savedFiles' in changes ? { pages: undefined } : {};
  form.set({
    options: { ...options, ...stale, ...changes },
    lostFiles: 'files' in changes ? [] : lostFiles,
  });
}

/** The files that are given for the run, but for those in these places. */
export const givenBesides = ({ files = [] }: RunForm, names: string[]): NonNullable<RunForm['files']> =>
  files.filter((given) => !names.includes(given.standsFor ?? nameOf(given)));

/** Asks for a file to take the place of the chain's own in the next run. False if none is chosen. */
export async function swapFile(chainId: string, name: string): Promise<boolean> {
  const [picked] = await chooseFiles();
  if (!picked) return false;
  const others = givenBesides(formOf(chainId).get().options, [name]);
  changeForm(chainId, { files: [...others, { ...picked, standsFor: name }] });
  return true;
}

export function useRunOptions(chainId: string): KeptForm & {
  change: (changes: RunForm) => void;
  /** Returns the way to undo it. */
  reset: () => () => void;
} {
  const form = formOf(chainId);
  return {
    ...useStore(form),
    change: (changes) => changeForm(chainId, changes),
    reset() {
      const before = form.get();
      form.set(blank);
      return () => form.set(before);
    },
  };
}
