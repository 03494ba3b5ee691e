import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../src/main/package-files.ts';

async function entriesOf(catalogue: string): Promise<[string, any][]> {
  const areas = readdirSync(packageFile('src', 'main', 'messages', catalogue)).filter(
    (name) => name !== 'index.ts' && name !== 'catalogue.ts',
  );
  const modules = await Promise.all(
    areas.map((name) => import(packageFile('src', 'main', 'messages', catalogue, name))),
  );
  const entries = modules.flatMap((module) => Object.values<object>(module).flatMap(Object.entries));
  // One area may gather others, so the same entry can be met twice.
  return [...new Map(entries.map((pair) => [pair[1], pair])).values()];
}

const placeholders = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();

/** Only a command meets these, or they keep the window from opening. */
const neverInTheWindow = [
  'port-unavailable',
  'approval-choice-missing',
  'library-not-a-folder',
  'library-damaged',
  'import-nothing-named',
  'export-runs-need-bundle',
];

describe.for(['errors', 'findings', 'notes', 'purposes', 'failures'])('the catalogue of %s', (catalogue) => {
  test('uses no code twice', async () => {
    const codes = (await entriesOf(catalogue)).map(([code]) => code);
    expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
  });

  test('says everything in Russian too, with the same parameters', async () => {
    for (const [code, entry] of await entriesOf(catalogue)) {
      for (const { en, ru } of 'problem' in entry ? [entry.problem, entry.remedy] : [entry]) {
        expect(placeholders(ru), code).toEqual(placeholders(en));
        if (/\p{L}/u.test(en.replace(/\{\w+\}/g, ''))) expect(ru, code).toMatch(/\p{Script=Cyrillic}/u);
      }
    }
  });

  test('keeps commands and flags for the terminal, and quotes in one style', async () => {
    for (const [code, entry] of await entriesOf(catalogue)) {
      for (const { en, ru, terminal = '' } of 'problem' in entry ? [entry.problem, entry.remedy] : [entry]) {
        // RE-PLAN rules may match the English of a failure, so it has plain quotation marks.
        if (catalogue !== 'failures') expect(en + terminal, code).not.toMatch(/"|\w'\w/);
        if (!neverInTheWindow.includes(code)) expect(en + ru, code).not.toMatch(/reprise [a-z]|\B--[a-z]/);
      }
    }
  });
});
