import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import { useState } from 'react';
import { currentPlace, goTo, type EditorSelection } from './place.ts';
import type { EditorWork } from './work.ts';

interface Entry {
  work: EditorWork;
  /** Where the user was, so that undoing shows what it undid. */
  place: EditorSelection;
}

interface Timeline {
  past: Entry[];
  present: EditorWork;
  future: Entry[];
  /** The field that was typed in last. Further typing there joins the same entry, until a pause. */
  typing?: { field: string; at: number };
}

export interface History {
  work: EditorWork;
  canUndo: boolean;
  canRedo: boolean;
  edit: (change: (work: EditorWork) => EditorWork, field?: string) => void;
  undo: () => void;
  redo: () => void;
  /** The work at this very moment, for a handler that has waited. */
  now: () => EditorWork;
  /** Changes every state alike, as no edit. */
  amend: (change: (work: EditorWork) => EditorWork) => void;
  /** Starts again, with nothing to undo. */
  reset: (work: EditorWork) => void;
}

const mostEntries = 200;
const pause = 1500;

export function useHistory(first: EditorWork): History {
  const [store] = useState(() => atom<Timeline>({ past: [], present: first, future: [] }));
  const { past, present, future } = useStore(store);

  function edit(change: (work: EditorWork) => EditorWork, field?: string): void {
    const { past, present, typing } = store.get();
    const at = Date.now();
    const continues = typing !== undefined && typing.field === field && at - typing.at < pause;
    store.set({
      past: continues ? past : [...past.slice(1 - mostEntries), { work: present, place: currentPlace() }],
      present: change(present),
      future: [],
      typing: field === undefined ? undefined : { field, at },
    });
  }

  function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
    const timeline = store.get();
    const entry = timeline[from].at(-1);
    if (!entry) return;
    store.set({
      ...timeline,
      [from]: timeline[from].slice(0, -1),
      [to]: [...timeline[to], { work: timeline.present, place: currentPlace() }],
      present: entry.work,
      typing: undefined,
    });
    goTo(entry.place);
  }

  return {
    work: present,
    canUndo: past.length > 0,
    canRedo: future.length > 0,
    edit,
    undo: () => travel('past', 'future'),
    redo: () => travel('future', 'past'),
    now: () => store.get().present,
    amend(change) {
      const { past, present, future } = store.get();
      const amended = (entry: Entry): Entry => ({ ...entry, work: change(entry.work) });
      store.set({ past: past.map(amended), present: change(present), future: future.map(amended) });
    },
    reset: (work) => store.set({ past: [], present: work, future: [] }),
  };
}
