import { documentNotes } from './document.ts';
import { engineNotes } from './engine.ts';
import { exchangeNotes } from './exchange.ts';
import { modelNotes } from './model.ts';
import { outsideNotes } from './outside.ts';
import { scanNotes } from './scan.ts';
import { statusNotes } from './status.ts';
import { stepNotes } from './step.ts';

export const notes = {
  ...documentNotes,
  ...engineNotes,
  ...exchangeNotes,
  ...modelNotes,
  ...outsideNotes,
  ...scanNotes,
  ...statusNotes,
  ...stepNotes,
};
