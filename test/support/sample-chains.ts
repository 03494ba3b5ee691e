import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../fixtures/chains/', import.meta.url);

/** Chains saved by four releases of CARL, and two written by hand. */
export const sampleChains = readdirSync(folder)
  .filter((name) => /^(v\d|hand-).*\.json$/.test(name))
  .map((name) => ({ name, text: readFileSync(new URL(name, folder), 'utf8') }));
