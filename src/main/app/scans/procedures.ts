import { z } from 'zod';
import {
  addScanLanguage,
  downloadScanLanguage,
  listScanLanguages,
  removeScanLanguage,
} from '../documents/languages.ts';
import { pickedFile } from '../files/picked-file.ts';
import { readGivenFile } from '../files/saved-file.ts';
import { checkFiles } from '../preflight/files.ts';
import { windowRunRequest } from '../preflight/request.ts';
import { findSubject } from '../preflight/subject.ts';
import { procedure } from '../procedure.ts';

const ofLanguage = z.object({ code: z.string() });

export const scansProcedures = {
  /** Recognises the scans among a request's files. It goes on if the window leaves, until it ends or is cancelled. */
  recognise: procedure.input(windowRunRequest).handler(async ({ context: { app }, input }) => {
    await checkFiles(app, await findSubject(app, input), input, { recognise: true });
  }),
  progress: procedure.handler(({ context: { app } }) => app.live.recognitions.list()),
  cancel: procedure
    .input(z.object({ id: z.string() }))
    .handler(({ context: { app }, input }) => app.live.recognitions.cancel(input.id)),

  languages: procedure.handler(({ context: { app } }) => listScanLanguages(app)),
  downloadLanguage: procedure
    .input(ofLanguage)
    .handler(({ context: { app }, input, signal }) => downloadScanLanguage(app, input.code, { signal })),
  addLanguage: procedure
    .input(z.object({ file: pickedFile }))
    .handler(async ({ context: { app }, input }) => {
      const { name, content } = await readGivenFile(input.file);
      return addScanLanguage(app, { name, bytes: content.bytes });
    }),
  removeLanguage: procedure
    .input(ofLanguage)
    .handler(({ context: { app }, input }) => removeScanLanguage(app, input.code)),
};
