import { z } from 'zod';
import type { GivenFile } from './saved-file.ts';

const encoding = z.string().optional();

/** The desktop app knows the path of a file that the user picks. A browser can only upload it. */
export const pickedFile = z
  .union([z.object({ path: z.string(), encoding }), z.object({ file: z.file(), encoding })])
  .transform(async (picked): Promise<GivenFile> =>
    'path' in picked
      ? picked
      : { name: picked.file.name, bytes: await picked.file.bytes(), encoding: picked.encoding },
  );
