import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chainForms } from '../../../src/main/app/editor/forms.ts';
import { contentOf, textOf } from '../../../src/main/chain/editing/content.ts';
import { locateFault, locateFinding } from '../../../src/main/chain/editing/locate.ts';
import { valueAt, withValue } from '../../../src/main/chain/editing/paths.ts';
import { renumber } from '../../../src/main/chain/editing/renumber.ts';
import { findStep, keyIn, stepsOf } from '../../../src/main/chain/editing/steps.ts';
import { insertStep, removeStep } from '../../../src/main/chain/editing/structure.ts';
import { suggestReferences } from '../../../src/main/chain/editing/suggestions.ts';
import { parseJson } from '../../../src/main/chain/json-text.ts';
import { storedFiles } from '../../../src/main/app/files/edit.ts';
import { freeUnusedSpace } from '../../../src/main/library/space.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { sampleChains } from '../../support/sample-chains.ts';

const forms = chainForms();

describe.each(sampleChains)('$name', ({ text }) => {
  test('opened and saved, is the same text and the same version', async () => {
    const client = await clientOf(testApp());
    const { id } = await client.chains.create({ text });
    const opened = contentOf((await client.chains.get({ id })).version.text);
    const document = renumber(opened.document, (number) => number, forms);
    const saved = await client.editor.save({
      chainId: id,
      text: textOf({ ...opened, document }),
      basedOn: 1,
    });
    expect(saved.versionNumber).toBe(1);
    expect((await client.chains.export({ id })).text).toBe(text.replace(/^\uFEFF/, ''));
  });

  test('an edit changes only what was edited, and taking it back gives the very text', async () => {
    const opened = contentOf(text);
    await fc.assert(
      fc.property(
        fc.constantFrom(...stepsOf(opened.document)),
        fc.string({ unit: 'grapheme' }),
        (step, title) => {
          const key = keyIn(step.written, 'title');
          const path = ['steps', step.position, key];
          const edited = withValue(opened.document, path, title);
          const expected: any = parseJson(text);
          expected.steps[step.position][key] = title;
          expect(parseJson(textOf({ ...opened, document: edited }))).toEqual(expected);
          expect(
            textOf({ ...opened, document: withValue(edited, path, valueAt(opened.document, path)) }),
          ).toBe(text);
        },
      ),
      { numRuns: 25 },
    );
  });
});

test('NaN, huge numbers, unknown keys and the format survive edits to the structure', () => {
  const text = `{"format_version": 99, "x": [NaN, 12345678901234567890], "steps": [{"name": "a", "aim": "a", "__proto__": {"y": -Infinity}}]}`;
  const opened = contentOf(text);
  const { chain } = insertStep(opened.document, { aim: 'b' }, 1, forms);
  expect(textOf({ ...opened, document: chain }).replace(/\s/g, '')).toBe(
    text.replace(/\s/g, '').replace(/]}$/, ',{"aim":"b","number":2}]}'),
  );
  expect(textOf({ ...opened, document: removeStep(chain, findStep(chain, 2)!, forms) })).toBe(text);
});

const lookup = (number: number, source: string) => ({
  number,
  title: '',
  type: 'tool',
  config: { tool_name: 'calculator', input_mapping: { 'a.b': source } },
});

test('a fault is located at its field, under the spelling in use', async () => {
  const client = await clientOf(testApp());
  const document = {
    max_workers: 0,
    steps: [
      {
        number: 7,
        type: 'supervisor',
        config: {},
        agents: { legal: { steps: [{ number: 4, deps: [9], aim: 'a' }] } },
      },
      { number: 2, step_type: 'parallel_sampling', step_config: {}, base_step: { aim: '' } },
    ],
  };
  const faults = await client.editor.faults({ text: JSON.stringify(document) });
  expect(faults.map((fault) => locateFault(document as any, fault).join('/'))).toEqual([
    'max_workers',
    'steps/0/config/routing_prompt',
    'steps/0/agents/legal/steps/0/deps',
    'steps/1/base_step/aim',
  ]);
});

test('a chain that was never saved gets findings at their fields, and sees the files that it will have', async () => {
  const client = await clientOf(testApp());
  const document: any = {
    steps: [
      lookup(5, '$memory.input.notes.txt'),
      {
        number: 6,
        title: '',
        step_type: 'agent_handoff',
        dependencies: [5],
        step_config: {},
        sub_chain: { steps: [lookup(3, '$steps.8.result')] },
      },
    ],
  };
  const located = async (files: { file: File }[]) =>
    (await client.editor.findings({ text: JSON.stringify(document), task: 'Add', files })).map(
      (finding) => `${finding.code} ${locateFinding(document, finding).join('/')}`,
    );
  expect(await located([])).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^file-not-attached steps\/0/),
      'reference-step-missing steps/1/sub_chain/steps/0/config/input_mapping/a.b',
    ]),
  );
  expect((await located([{ file: new File(['2'], 'notes.txt') }])).join()).not.toContain('file-not-attached');
});

test('saving attaches a new chain’s files, and a change of details makes no version', async () => {
  const client = await clientOf(testApp());
  const text = JSON.stringify({ steps: [{ aim: 'Think' }] });
  const { id } = await client.editor.save({
    text,
    fallbackName: 'Nameless',
    files: [{ file: new File(['2'], 'notes.txt') }],
  });
  expect((await client.files.list({ chainId: id })).files).toMatchObject([{ name: 'notes.txt' }]);
  await client.editor.save({ chainId: id, text, details: { task: 'Add' } });
  expect(await client.chains.get({ id })).toMatchObject({
    name: 'Nameless',
    task: 'Add',
    version: { number: 1 },
  });
});

test('completion offers what the step can see, nearest first, and nothing of a sibling or a later step', () => {
  const chain = {
    steps: [
      { number: 1, step_type: 'debate', step_config: { output_memory_key: 'verdict' } },
      {
        number: 2,
        step_type: 'structured_output',
        dependencies: [1],
        step_config: { output_schema: { properties: { total: {} } } },
      },
      { number: 3, dependencies: [2] },
      { number: 4, dependencies: [2] },
      { number: 5, dependencies: [4] },
    ],
  };
  expect(
    suggestReferences(chain as any, findStep(chain as any, 4)!, { inputs: ['a.pdf'], forms }).map(
      ({ reference }) => reference,
    ),
  ).toEqual([
    '$steps.2.result',
    '$steps.2.result_data.total',
    '$steps.2.result_data',
    '$outer_context',
    '$memory.input.a.pdf',
    '$steps.1.result',
    '$steps.1.result_data',
    '$memory.debate.verdict',
    '$history[-1]',
    '$history',
  ]);
});

test('a new chain whose JSON equals another’s is a chain of its own, and leaves that one’s file alone', async () => {
  const app = testApp();
  const client = await clientOf(app);
  const text = JSON.stringify({ steps: [{ aim: 'Think' }] });
  const save = (content: string) =>
    client.editor.save({ text, files: [{ file: new File([content], 'a.txt') }] });
  const saved = [await save('first'), await save('second')];
  expect(saved.map(({ id }) => String(storedFiles(app, id)[0]!.bytes))).toEqual(['first', 'second']);
});

test('a file that has gone stops the save of a new chain whole', async () => {
  const app = testApp();
  const client = await clientOf(app);
  const text = JSON.stringify({ steps: [{ aim: 'Think' }] });
  await expect(client.editor.save({ text, files: [{ path: `${app.home}/gone.txt` }] })).rejects.toThrow(
    'gone.txt',
  );
  expect(app.library.sqlite.prepare('select * from chains').all()).toEqual([]);
});

test('unsaved work keeps its uploads when space is freed, and replaces only the work that it carries on', async () => {
  const app = testApp();
  const { unsaved } = await clientOf(app);
  const site = { screen: 'editor', chainId: null } as const;
  const uploadSha256 = await unsaved.upload(new File(['rent'], 'lease.txt'));
  const work = { ...site, title: '', content: '{}', files: [{ name: 'lease.txt', uploadSha256 }] };
  await unsaved.keep({ ...work, id: 'first' });
  await unsaved.keep({ ...work, id: 'other', files: [] });
  await unsaved.keep({ ...work, id: 'next', replaces: 'first' });
  await freeUnusedSpace(app.library);
  expect((await unsaved.list(site)).map(({ id }) => id).sort()).toEqual(['next', 'other']);
  const opened = await unsaved.open({ ...site, id: 'next', orNewest: false });
  expect(await opened!.files[0]!.file!.text()).toBe('rent');
  expect(await unsaved.open({ ...site, id: 'first', orNewest: false })).toBeNull();
});
