import { z } from 'zod';
import type { Fault } from '../../chain/faults.ts';
import { parseJson } from '../../chain/json-text.ts';
import { validateChain } from '../../engine/registry.ts';
import { pickedFile } from '../files/picked-file.ts';
import { procedure } from '../procedure.ts';
import { checkWork } from './check.ts';
import { chainForms } from './forms.ts';
import { saveWork } from './save.ts';

const ofText = z.object({ text: z.string() });
const work = ofText.extend({ chainId: z.string().optional(), files: z.array(pickedFile).default([]) });
const details = z
  .object({ name: z.string().trim().min(1), description: z.string(), task: z.string() })
  .partial();

export const editorProcedures = {
  forms: procedure.handler(() => chainForms()),

  /** Apart from `findings`, which may have to read files and ask the model's server. */
  faults: procedure
    .input(ofText)
    .handler(({ input }): Fault[] => validateChain(parseJson(input.text)).faults),

  findings: procedure
    .input(work.extend({ task: z.string() }))
    .handler(({ context: { app }, input, signal }) => checkWork(app, input, signal)),

  save: procedure
    .input(
      work.extend({
        basedOn: z.int().optional(),
        details: details.default({}),
        fallbackName: z.string().optional(),
      }),
    )
    .handler(({ context: { app }, input }) => saveWork(app, input)),
};
