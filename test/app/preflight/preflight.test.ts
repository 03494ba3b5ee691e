import { expect, test } from 'vitest';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { chainLanguage } from '../../../src/main/app/preflight/language.ts';
import { listRuns } from '../../../src/main/app/history/list.ts';
import { parseChain } from '../../../src/main/engine/registry.ts';
import { describeFinding } from '../../../src/main/messages/findings/index.ts';
import { appWithChain, llmStep, runToEnd, typedStep } from '../../support/runs.ts';

test('a sound chain gets no finding, and preflight calls no model and stores no run', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], {
    files: { 'a.txt': 'One two three' },
  });
  const report = await preflight(app, { chain });
  expect(report).toMatchObject({
    ok: true,
    files: [{ name: 'a.txt', state: 'same', size_bytes: 13, tokens: expect.any(Number) }],
    estimate: { calls: { least: 1, most: 1 } },
    all_present: true,
  });
  expect(report.findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
  expect(model.requests).toEqual([]);
  expect(listRuns(app).runs).toEqual([]);
});

test('blockers of every part come first, and force leaves an unreadable file out', async () => {
  const { app, chain } = await appWithChain([typedStep(1, 'tool', { tool_name: 'absent' })]);
  const files = [
    { name: 'empty.txt', bytes: Buffer.alloc(0) },
    { name: 'core.bin', bytes: Buffer.alloc(500, 1) },
  ];
  const report = await preflight(app, { chain, files });
  expect(report).toMatchObject({ ok: false, missing_tools: ['absent'] });
  expect(report.findings.slice(0, 3)).toMatchObject([
    { code: 'run-file-refused', file: 'core.bin' },
    { code: 'tool-unknown', step: 1 },
    { code: 'run-file-doubtful', file: 'empty.txt' },
  ]);
  expect(describeFinding(report.findings[0]!, 'ru').problem.replace('core.bin', '')).not.toMatch(
    /binary|file/,
  );

  const { setup } = await runToEnd(app, { chain, files, force: true });
  expect(setup.files.map(({ name }) => name)).toEqual(['empty.txt']);
  expect(setup.findings!.map(({ code }) => code)).toContain('run-file-refused');
});

test("a program's own model needs no server, and keeps a budget in tokens", async () => {
  const { app, chain, model: server } = await appWithChain([llmStep(1, 'Read')]);
  const model = { complete: async () => ({ text: 'Mine', finishReason: 'stop', usage: null }) };
  expect((await runToEnd(app, { chain }, { model })).answer).toBe('Mine');
  expect((await runToEnd(app, { chain, budget: { maxTokens: 5 } }, { model })).summary.status).toBe('failed');
  expect(server.requests).toEqual([]);
});

test.for([
  ['en', { title: 'Review', aim: 'Say what «договор» means in this clause' }, 'Задача по-русски'],
  ['ru', { title: 'SWOT', aim: 'Верни JSON с полями strengths и weaknesses' }, 'An English task'],
  ['ru', { step_type: 'memory', step_config: { operation: 'list', memory_key: 'some_key' } }, 'Задача'],
  ['en', { step_type: 'memory', step_config: { operation: 'list', memory_key: 'k' } }, ''],
] as const)('the default language is %s for %j', ([language, step, task]) => {
  expect(chainLanguage(parseChain({ steps: [step] }), task)).toBe(language);
});
