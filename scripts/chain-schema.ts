// Writes resources/chain.schema.json. Run it after changing a step type's schema: `npm run schema`.
import { writeFileSync } from 'node:fs';
import { chainJsonSchema } from '../src/main/engine/chain-schema.ts';

writeFileSync(
  new URL('../resources/chain.schema.json', import.meta.url),
  `${JSON.stringify(chainJsonSchema(), null, 2)}\n`,
);
