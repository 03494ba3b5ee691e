// The editor's and the drafting screen's work, kept until it is saved or discarded.
import { z } from 'zod';
import { putBlob, readBlob } from '../../library/blobs.ts';
import { deleteWork, listWork, readWork, writeWork } from '../../library/unsaved.ts';
import { procedure } from '../procedure.ts';

const site = z.object({ screen: z.enum(['editor', 'draft']), chainId: z.string().nullable() });

export const unsavedProcedures = {
  list: procedure.input(site).handler(({ context: { app }, input }) => listWork(app.library, input)),

  /** The work with that id if it is still there, else the newest if that will do, else null. */
  open: procedure
    .input(site.extend({ id: z.string().nullable(), orNewest: z.boolean() }))
    .handler(({ context: { app }, input }) => {
      const all = listWork(app.library, input);
      const found = all.find(({ id }) => id === input.id) ?? (input.orNewest ? all[0] : undefined);
      const work = found && readWork(app.library, found.id);
      if (!work) return null;
      const files = work.files.map(({ name, uploadSha256: sha256 }) =>
        sha256 === null
          ? { path: name }
          : {
              file: new File([readBlob(app.library, sha256) as Uint8Array<ArrayBuffer>], name),
              relativePath: name,
            },
      );
      return { ...work, files };
    }),

  /** Apart from `keep`, so that a file is sent once and not with every keystroke. */
  upload: procedure.input(z.file()).handler(async ({ context: { app }, input }) => {
    const bytes = await input.bytes();
    return app.library.whenFree(() => putBlob(app.library, bytes));
  }),

  keep: procedure
    .input(
      site.extend({
        id: z.string(),
        /** The work that this one carries on. */
        replaces: z.string().optional(),
        title: z.string(),
        content: z.string(),
        files: z.array(z.object({ name: z.string(), uploadSha256: z.string().nullable() })),
      }),
    )
    .handler(({ context: { app }, input: { replaces, files, ...work } }) => {
      app.library.write(() => {
        if (replaces) deleteWork(app.library, replaces);
        writeWork(app.library, { ...work, updatedAt: Date.now() }, files);
      });
      app.changes.publish('unsaved');
    }),

  forget: procedure.input(z.object({ id: z.string() })).handler(({ context: { app }, input }) => {
    deleteWork(app.library, input.id);
    app.changes.publish('unsaved');
  }),
};
