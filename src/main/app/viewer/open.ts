// Finds the document that the viewer is asked for: a chain's file, a file of a run to come, or one of a past run.
import { z } from 'zod';
import { readBlobInTurns } from '../../library/blobs.ts';
import { readSetup } from '../../library/runs/contents.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { DocumentText } from '../../reading/places.ts';
import { runDocument } from '../answers/documents.ts';
import type { App } from '../app.ts';
import { readDocument, type DocumentSource } from '../documents/index.ts';
import { openSavedFile } from '../files/view.ts';
import { findRun } from '../history/load.ts';
import { checkFiles } from '../preflight/files.ts';
import { windowRunRequest, type RunRequest } from '../preflight/request.ts';
import { findSubject } from '../preflight/subject.ts';

const named = z.object({ name: z.string() });

export const viewerSource = z.union([
  named.extend({ chainId: z.string(), encoding: z.string().nullish() }),
  named.extend({ request: windowRunRequest }),
  /** `asGiven` keeps the run's own text even where it was stored without places. */
  named.extend({ run: z.string(), asGiven: z.boolean().optional() }),
]);

export interface OpenDocument extends Pick<DocumentText, 'text' | 'places'> {
  file: DocumentSource;
  kind: string;
  encoding?: string;
  warnings: Note[];
  /** The text is not quite the one that the run used. */
  isReadAnew?: boolean;
}

async function openOfRequest(
  app: App,
  request: RunRequest,
  name: string,
  signal?: AbortSignal,
): Promise<OpenDocument> {
  const { files } = await checkFiles(app, await findSubject(app, request), request, { signal });
  const usable = files.find(({ inspected }) => inspected.name === name)?.usable;
  if (!usable) throw new RepriseError('file-not-available', { name });
  const { stored, attached, bytes } = usable;
  const file = { name: stored.name, sha256: stored.sha256, bytes };
  return { file, kind: stored.kind, text: attached.text, places: attached.places ?? [], warnings: [] };
}

async function openOfRun(
  app: App,
  { run, name, asGiven }: { run: string; name: string; asGiven?: boolean },
  signal?: AbortSignal,
): Promise<OpenDocument> {
  const setup = readSetup(app.library, findRun(app, run));
  const attached = setup.inputs.files.find((given) => given.name === name);
  const stored = setup.files.find((given) => given.name === name);
  if (!attached || !stored) throw new RepriseError('run-file-unknown');
  const { text, places = [] } = asGiven ? attached : await runDocument(app, setup, attached, signal);
  const file = { name, sha256: stored.sha256, bytes: await readBlobInTurns(app.library, stored.sha256) };
  return { file, kind: stored.kind, text, places, warnings: [], isReadAnew: text !== attached.text };
}

/** Nothing is recognised, so a scan opens at once. */
export async function openDocument(
  app: App,
  source: z.output<typeof viewerSource>,
  signal?: AbortSignal,
): Promise<OpenDocument> {
  if ('run' in source) return openOfRun(app, source, signal);
  if ('request' in source) return openOfRequest(app, source.request, source.name, signal);
  const saved = await openSavedFile(app, source.chainId, source.name);
  const file = { ...saved, encoding: source.encoding ?? saved.encoding };
  const { kind, encoding, warnings, text, places } = await readDocument(app, file, signal);
  return { file, kind, encoding, warnings, text, places };
}
