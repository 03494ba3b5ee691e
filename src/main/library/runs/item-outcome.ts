// What an item keeps of its run, so that a table reads no logs. Libraries store these shapes.
import type { Message } from '../../messages/wording.ts';
import type { Fields, FieldValue } from '../../text/fields.ts';

export interface ItemOutcome {
  /** Of an answer that is a JSON object. */
  fields?: Fields;
  /** `file` is the one that it is about. */
  warnings: (Message & { file?: string })[];
  /** Why the run did not succeed. */
  failure?: Message;
  /** It failed, and the server had refused a prompt as too long. */
  isTooLong?: true;
  /** Resuming the run would repeat a call that may have had its effect. */
  hasCutCalls?: true;
  /** The name by which the run knows the item's file. */
  file?: string;
  /** The fields with a figure, date or quotation that no file holds. Absent until that has been looked for. */
  unsourced?: string[];
}

export interface Correction {
  field: string;
  value: FieldValue;
  /** The item's `readHash` at the time. Once that differs, the correction awaits review. */
  readHash: string | null;
}
