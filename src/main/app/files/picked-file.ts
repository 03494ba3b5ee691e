import { z } from 'zod';
import { readGivenFile, type GivenFile } from './saved-file.ts';

/** With a `name`, the file goes by that in place of its own, so that it can stand in for one of a chain's. */
const common = { name: z.string().min(1).optional(), encoding: z.string().optional() };

/** The desktop app knows the path of a file that the user picks. A browser can only upload it. */
export const pickedFile = z
  .union([z.object({ path: z.string(), ...common }), z.object({ file: z.file(), ...common })])
  .transform(async ({ name, encoding, ...source }): Promise<GivenFile> => {
    if ('file' in source)
      return { name: name ?? source.file.name, bytes: await source.file.bytes(), encoding };
    if (name === undefined) return { ...source, encoding };
    return { name, bytes: (await readGivenFile(source)).content.bytes, encoding };
  });
