import { fill, type Language, type Params, type ParamsArgument } from '../wording.ts';
import { documentNotes } from './document.ts';
import { engineNotes } from './engine.ts';
import { exchangeNotes } from './exchange.ts';
import { modelNotes } from './model.ts';
import { outsideNotes } from './outside.ts';
import { stepNotes } from './step.ts';

const notes = {
  ...documentNotes,
  ...engineNotes,
  ...exchangeNotes,
  ...modelNotes,
  ...outsideNotes,
  ...stepNotes,
};

export type NoteCode = keyof typeof notes;

/** Something worth knowing about work that went ahead anyway. Runs store their notes, so a code is never removed. */
export interface Note {
  code: NoteCode;
  params: Params;
}

export function note<Code extends NoteCode>(
  code: Code,
  ...[params]: ParamsArgument<(typeof notes)[Code]['en']>
): Note {
  return { code, params: params ?? {} };
}

export function describeNote({ code, params }: Note, language: Language): string {
  // A run imported from a later release can hold a code that this one lacks.
  return Object.hasOwn(notes, code) ? fill(notes[code][language], params) : code;
}
