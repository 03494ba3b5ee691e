import { sourcesInThread } from '../../adapters/reading/index.ts';
import { taskText } from '../../engine/run-inputs.ts';
import type { RunSetup } from '../../library/runs/setup.ts';
import type { SourcedClaim } from '../../reading/sources/index.ts';
import type { App } from '../app.ts';
import { runDocuments } from './documents.ts';

/** The figures, dates and quotations of a text, in Markdown or JSON, with where a run's files and task hold them. */
export async function sourcesIn(
  app: App,
  setup: RunSetup,
  text: string,
  signal?: AbortSignal,
): Promise<SourcedClaim[]> {
  if (!text) return [];
  return sourcesInThread(text, await runDocuments(app, setup, signal), taskText(setup.inputs), signal);
}

/** As scripts and programs get it, who rely on every key. */
export interface Claim {
  text: string;
  /** The offsets of `text` in the answer, in UTF-16 units. */
  start: number;
  end: number;
  /** `found` says that a file holds the value, and not that the sentence is right. */
  state: 'found' | 'elsewhere' | 'absent';
  /** Best first. `file` is null for the task, and `page` where there are no pages. */
  sources: { file: string | null; page: number | null; text: string }[];
}

export const publicClaim = ({ text, start, end, state, sources }: SourcedClaim): Claim => ({
  text,
  start,
  end,
  state,
  sources: sources.map(({ file, page, text: around }) => ({ file, page, text: around })),
});
