import type { Finding, FindingCode } from '../../messages/findings/index.ts';
import { groupOf } from '../../messages/index.ts';
import type { App } from '../app.ts';
import type { GivenFile } from '../files/index.ts';
import { preflight } from '../preflight/index.ts';

export interface UnsavedWork {
  /** Absent for a chain that has never been saved. */
  chainId?: string;
  text: string;
  /** Files to attach when it is saved. */
  files: GivenFile[];
}

const aboutSetUp: readonly FindingCode[] = [
  'named-input-missing',
  'named-input-unset',
  'model-not-set-up',
  'model-not-chosen',
  'endpoint-unreachable',
  'key-refused',
  'key-unusable',
];

/** What preflight says of an edit, less what no edit can mend: approvals, a run's own values, and the set-up of the model. */
export async function checkWork(
  app: App,
  { chainId, text, files, task }: UnsavedWork & { task: string },
  signal?: AbortSignal,
): Promise<Finding[]> {
  const subject = chainId === undefined ? { unsaved: text } : { chain: chainId, draft: text };
  const { findings } = await preflight(
    app,
    { ...subject, input: task, files },
    { canAsk: true, isEditing: true, awaitsEvents: true, remembersReading: true, signal },
  );
  return findings.filter(({ code }) => groupOf(code) !== 'approval' && !aboutSetUp.includes(code));
}
