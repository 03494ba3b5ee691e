import { z } from 'zod';
import type { BulkWatch } from '../../library/progress.ts';
import { procedure } from '../procedure.ts';
import { withProgress } from '../streams.ts';
import { downloadOf } from '../transfers.ts';
import {
  adoptStoredCopy,
  approveFile,
  attachFiles,
  chooseEncoding,
  detachFiles,
  relinkFile,
} from './edit.ts';
import { fileEdit, undoFileEdit } from './file-edit.ts';
import { inspectFiles } from './inspect.ts';
import { pickedFile } from './picked-file.ts';
import { fileChanges, openSavedFile } from './view.ts';

const ofChain = z.object({ chainId: z.string() });
const attachment = ofChain.extend({ files: z.array(pickedFile) });
const oneFile = ofChain.extend({ name: z.string() });
const oneCopy = oneFile.extend({ which: z.enum(['current', 'stored']).optional() });

export const filesProcedures = {
  list: procedure.input(ofChain).handler(async ({ context: { app }, input }) => {
    const { files, findings } = await inspectFiles(app, input.chainId);
    return { files: files.map(({ bytes: _bytes, ...file }) => file), findings };
  }),
  attach: procedure
    .input(attachment)
    .handler(({ context: { app }, input, signal }) =>
      attachFiles(app, input.chainId, input.files, { signal }),
    ),
  /** The same, which yields its progress and then the edit. */
  attachWithProgress: procedure
    .input(attachment)
    .handler(({ context: { app }, input, signal }) =>
      withProgress((watch: BulkWatch) => attachFiles(app, input.chainId, input.files, watch), signal),
    ),
  detach: procedure
    .input(oneFile)
    .handler(({ context: { app }, input }) => detachFiles(app, input.chainId, [input.name])),
  relink: procedure
    .input(oneFile.extend({ to: pickedFile }))
    .handler(({ context: { app }, input }) => relinkFile(app, input.chainId, input.name, input.to)),
  adoptStoredCopy: procedure
    .input(oneFile)
    .handler(({ context: { app }, input }) => adoptStoredCopy(app, input.chainId, input.name)),
  /** Takes what one of the four above gave. */
  undo: procedure.input(fileEdit).handler(({ context: { app }, input }) => undoFileEdit(app, input)),
  chooseEncoding: procedure
    .input(oneFile.extend({ encoding: z.string().nullable() }))
    .handler(({ context: { app }, input }) => chooseEncoding(app, input.chainId, input.name, input.encoding)),
  approve: procedure
    .input(oneFile)
    .handler(({ context: { app }, input }) => approveFile(app, input.chainId, input.name)),
  download: procedure.input(oneCopy).handler(async ({ context: { app }, input }) => {
    const { name, bytes } = await openSavedFile(app, input.chainId, input.name, input.which);
    return downloadOf(app, name, bytes);
  }),
  changes: procedure
    .input(oneFile)
    .handler(({ context: { app }, input, signal }) => fileChanges(app, input.chainId, input.name, signal)),
};
