import { createContext, use } from 'react';
import type { Forms } from '../../../main/chain/editing/form.ts';
import { valueAt, withValue, type Path } from '../../../main/chain/editing/paths.ts';
import type { WrittenStep } from '../../../main/chain/editing/steps.ts';
import type { Json, JsonObject } from '../../../main/chain/json.ts';
import type { Problem } from './problems.ts';
import type { EditorSession } from './session.ts';

export interface Editor {
  session: EditorSession;
  forms: Forms;
  problems: Problem[];
  /** The chain on screen, which may be a nested one, and the way to it. */
  chain: JsonObject;
  scope: Path;
  /** Undefined while the chain's own settings are shown. */
  step: WrittenStep | undefined;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = use(EditorContext);
  if (!editor) throw new Error('A part of the editor is outside it.');
  return editor;
}

/** A value of the document. Setting undefined removes it. Keystrokes in one field are undone together. */
export function useValue(path: Path): [Json | undefined, (value: Json | undefined, how?: 'typed') => void] {
  const { session } = useEditor();
  return [
    valueAt(session.document, path),
    (value, how) =>
      session.editDocument((document) => withValue(document, path, value), how && path.join('/')),
  ];
}
