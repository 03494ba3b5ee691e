import type { App } from '../app.ts';
import { checkFiles } from './files.ts';
import type { RunRequest } from './request.ts';
import { findSubject } from './subject.ts';

const shownLength = 200_000;

/** The start of what a model would be given of one of a request's files. Null if the file cannot be used. */
export async function fileText(
  app: App,
  request: RunRequest,
  name: string,
): Promise<{ text: string; length: number; imageUrl?: string } | null> {
  const { files } = await checkFiles(app, await findSubject(app, request), request);
  const file = files.find(({ inspected }) => inspected.name === name)?.usable?.attached;
  return file
    ? { text: file.text.slice(0, shownLength), length: file.text.length, imageUrl: file.imageUrl }
    : null;
}
