import { z } from 'zod';
import type { GivenFile } from './saved-file.ts';

const common = { standsFor: z.string().min(1).optional(), encoding: z.string().optional() };

/** The desktop app knows the path of a file that the user picks. A browser can only upload it. */
export const pickedFile = z
  .union([z.object({ path: z.string(), ...common }), z.object({ file: z.file(), ...common })])
  .transform(async (picked): Promise<GivenFile> => {
    if ('path' in picked) return picked;
    const { file, ...rest } = picked;
    return { name: file.name, bytes: await file.bytes(), ...rest };
  });
