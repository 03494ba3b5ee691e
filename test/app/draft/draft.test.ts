import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { draftChain, type DraftProgress, type DraftRequest } from '../../../src/main/app/draft/index.ts';
import { saveWork } from '../../../src/main/app/editor/save.ts';
import { sha256Of } from '../../../src/main/library/blobs.ts';
import { finalAnswer } from '../../../src/main/log/answer.ts';
import { describe as word } from '../../../src/main/messages/index.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import { branching, proposalOf, toolCall, write } from '../../support/proposals.ts';
import { runToEnd, scriptedModel } from '../../support/runs.ts';
import { stall, type ScriptedReply } from '../../support/scripted-model.ts';

const good = proposalOf(write(1, 'Find the risks'));
const lease = { name: 'lease.txt', bytes: Buffer.from('The rent doubles each year.') };

/** The model gives these replies in turn, and repeats the last. */
async function withReplies(...replies: ScriptedReply[]) {
  const model = await scriptedModel(({ index }) => replies[index] ?? replies.at(-1)!);
  const app = testApp({ env: model.env });
  const draft = (request: Partial<DraftRequest> = {}) =>
    draftChain(app, { description: 'Check my lease', ...request });
  return { app, model, draft };
}

function* objectsIn(value: any): Generator<any> {
  if (value?.type === 'object') yield value;
  if (typeof value === 'object') for (const part of Object.values(value)) yield* objectsIn(part);
}

describe('a good proposal', () => {
  it('becomes a chain of format 1 with all seven care fields', async () => {
    const { draft, model } = await withReplies(`Here you are:\n\`\`\`json\n${good}\n\`\`\``);
    const chain = JSON.parse((await draft({ files: [lease] })).text);
    expect(chain.format_version).toBe(1);
    expect(chain.metadata.care).toEqual({
      task_description: 'Check my lease',
      context_files: [{ path: 'lease.txt', sha256: sha256Of(lease.bytes), size_bytes: 27 }],
      generated_by: 'reprise',
      mage_metadata: { model: 'scripted', attempts: 1 },
      display_name: 'Lease check',
      description: 'Finds the risks in a lease.',
      tags: ['legal', 'home'],
    });
    expect(model.requests).toHaveLength(1);
  });

  it.each([
    [true, 'Ask for changes'],
    [false, 'Recommend signing'],
  ])('runs on its file once saved, and branches on %s', async (is_serious, title) => {
    const { app, draft, model } = await withReplies(
      proposalOf(...branching),
      JSON.stringify({ risks: [], is_serious }),
      'Advice',
    );
    const { text, preflight } = await draft({ files: [lease] });
    expect(preflight.findings).toEqual([]);
    const { id } = await saveWork(app, { text, files: [lease], details: {} });
    expect(finalAnswer((await runToEnd(app, { chain: id })).view)).toBe('Advice');
    expect(model.requests.slice(1).map((request) => request.text)).toEqual([
      expect.stringContaining('The rent doubles'),
      expect.stringContaining(`${title}, briefly.`),
    ]);
  });

  it("calls the user's tools with arguments of the right type, and asks the user", async () => {
    const source = `export const add = (args) => [args.a + args.b, args.unit];
      add.parameters = { type: 'object', properties: { a: { type: 'integer' }, b: { type: 'integer' }, unit: {} } };`;
    const toolFiles = [join(tempFolder({ 'tools.mjs': source }), 'tools.mjs')];
    const ask = { number: 1, kind: 'ask', title: 'Ask', question: 'How many?', after: [] };
    const { app, draft } = await withReplies(
      proposalOf(ask, toolCall(2, 'add', { a: '$steps.1.result', b: '2', unit: "$5 o'clock" })),
    );
    const { id } = await saveWork(app, { text: (await draft({ toolFiles })).text, files: [], details: {} });
    const { view } = await runToEnd(app, { chain: id, toolFiles, answers: ['40'] });
    expect(JSON.parse(finalAnswer(view))).toEqual([42, "$5 o'clock"]);
  });

  it('may put a step after itself', async () => {
    const { draft } = await withReplies(proposalOf(write(1, 'Read', [1]), write(2, 'Sum up', [1, 2])));
    expect(JSON.parse((await draft()).text).steps).toMatchObject([
      { dependencies: [] },
      { dependencies: [1] },
    ]);
  });

  it('leaves approvals to the user', async () => {
    const { draft } = await withReplies(
      proposalOf(toolCall(1, 'fetch_url', { url: 'https://lease.example' })),
    );
    expect(await draft()).toMatchObject({
      attempts: 1,
      preflight: { findings: [{ code: 'approve-network-tool' }] },
    });
  });
});

describe('the request', () => {
  it('has a strict schema, only the tools that are set up, and only the start of a file', async () => {
    const { draft, model } = await withReplies(good);
    await draft({
      files: [{ name: 'long.txt', bytes: Buffer.from(`Opening. ${'More. '.repeat(2000)}Ending.`) }],
    });
    const { text, body } = model.requests[0]!;
    const objects = [...objectsIn(body.response_format.json_schema.schema)];
    expect(objects.length).toBeGreaterThan(5);
    for (const { required, properties, additionalProperties } of objects)
      expect({ required, additionalProperties }).toEqual({
        required: Object.keys(properties),
        additionalProperties: false,
      });
    expect(text).toContain('calculator(expression)');
    expect(text).toContain('Opening.');
    expect(text).not.toMatch(/web_search|Ending/);
  });

  it('is sent again after a passing failure, which is no new attempt', async () => {
    const { draft } = await withReplies({ status: 503 }, good);
    expect((await draft()).attempts).toBe(1);
  });

  it.each([
    [{ description: ' ' }, 'draft-description-empty'],
    [{ files: [{ path: 'no-such-lease.txt' }] }, expect.stringMatching(/^(document|file|path)-/)],
    [{ toolFiles: ['no-such-tools.mjs'] }, 'tool-file-not-loaded'],
  ])('is not sent for %j', async (request, code) => {
    const { draft, model } = await withReplies(good);
    await expect(draft(request)).rejects.toMatchObject({ code });
    expect(model.requests).toEqual([]);
  });
});

describe('a faulty proposal', () => {
  it.each([
    ['a dependency on nothing', proposalOf(write(1, 'Read', [7])), /step 1.*7/],
    ['a missing argument', proposalOf(toolCall(1, 'calculator', {})), /step 1.*expression/],
    [
      'a condition that cannot hold',
      proposalOf(...branching).replace('data.is_serious', 'data.risks'),
      /step 2.*Use one of/,
    ],
  ])('with %s is sent back, with the fault', async (_name, faulty, fault) => {
    const { app, model } = await withReplies(faulty, good);
    const seen: DraftProgress[] = [];
    const { text } = await draftChain(
      app,
      { description: 'Check' },
      { onProgress: (progress) => seen.push(progress) },
    );
    expect(JSON.parse(text).metadata.care.mage_metadata.attempts).toBe(2);
    const { attempt, faults } = seen.at(-1)!;
    const said = word(faults[0]!, 'terminal');
    expect([attempt, said]).toEqual([2, expect.stringMatching(fault)]);
    expect(model.requests[1]!.text).toContain(said);
    expect(model.requests[1]!.text).toContain(faulty);
  });

  it('with only a warning is kept if nothing better comes', async () => {
    const { draft, model } = await withReplies(
      proposalOf(write(1, 'Read $outer_context')),
      proposalOf(write(1, 'Read', [7])),
    );
    expect((await draft()).preflight.findings).toMatchObject([{ code: 'reference-in-text' }]);
    expect(model.requests).toHaveLength(3);
  });

  it.each([
    ['prose', 'I would rather not.', 6, /no valid JSON/],
    ['blank', ' ', 3, /empty reply/],
    ['a tool that is not there', proposalOf(toolCall(1, 'send_fax', {})), 6, /tool/],
    ['a cycle', proposalOf(write(1, 'Hen', [2]), write(2, 'Egg', [1])), 3, /cycle/],
  ])('that stays %s fails after three attempts', async (_name, reply, requests, why) => {
    const { draft, model } = await withReplies(reply);
    await expect(draft()).rejects.toMatchObject({
      code: 'draft-failed',
      message: expect.stringMatching(why),
    });
    expect(model.requests).toHaveLength(requests);
  });
});

describe('drafting stops at once', () => {
  it('if the server refuses', async () => {
    const { draft, model } = await withReplies({ status: 401, message: 'Wrong key' });
    await expect(draft()).rejects.toMatchObject({
      code: 'draft-request-failed',
      message: expect.stringContaining('Wrong key'),
    });
    expect(model.requests).toHaveLength(1);
  });

  it('if it is cancelled', async () => {
    const { app, model } = await withReplies();
    const controller = new AbortController();
    model.script = () => {
      controller.abort();
      return stall();
    };
    await expect(draftChain(app, { description: 'Check' }, controller)).rejects.toMatchObject({
      code: 'draft-cancelled',
    });
    expect(model.requests).toHaveLength(1);
  });
});
