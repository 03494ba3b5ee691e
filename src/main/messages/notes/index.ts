import type { Params, ParamsArgument } from '../wording.ts';
import type { notes } from './catalogue.ts';

export type NoteCode = keyof typeof notes;

/** Something worth knowing about work that went ahead anyway. Runs store their notes, so a code is never removed. */
export type Note = { code: NoteCode; params: Params };

export function note<Code extends NoteCode>(
  code: Code,
  ...[params]: ParamsArgument<(typeof notes)[Code]['en']>
): Note {
  return { code, params: params ?? {} };
}
