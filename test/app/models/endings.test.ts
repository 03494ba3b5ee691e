// How a reply ends decides whether its step stands.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/app.ts';
import { repriseInProcess } from '../../support/cli.ts';
import {
  delta,
  done,
  finish,
  plain,
  rawServer,
  routes,
  says,
  stream,
  type RawAnswer,
} from '../../support/raw-server.ts';

async function chainAt(answer: RawAnswer, step: object = {}) {
  const server = await rawServer(routes({ '/v1/chat/completions': answer }));
  const home = tempFolder();
  const folder = tempFolder({
    'chain.json': JSON.stringify({ steps: [{ number: 1, title: 'Ask', aim: 'Answer.', ...step }] }),
  });
  const cli = (...args: string[]) => repriseInProcess([...args, '--json'], { home });
  await cli('models', 'add', 'work', '--base-url', server.url, '--model', 'm');
  return {
    cli,
    sent: () => server.requests.flatMap(({ body }) => body ?? []),
    run: (...flags: string[]) => cli('run', join(folder, 'chain.json'), '--input', 'Hi', ...flags),
    check: async () => (await cli('preflight', join(folder, 'chain.json'), '--input', 'Hi')).json(),
  };
}

const ending = (reason: string) => stream(delta({ content: 'Some words.' }), finish(reason), done);
const errorOf = (ended: { json(): any }): string => ended.json().result.step_results[0].error_message;

test.each([
  ['blacklist', ending('blacklist')],
  ['content_filter: RECITATION', ending('content_filter: RECITATION')],
  ['length', ending('model_length')],
  ['I cannot help.', stream(delta({ refusal: 'I cannot ' }), delta({ refusal: 'help.' }), finish(), done)],
])('a step fails at once, naming “%s”', async (words, answer) => {
  const { run, sent } = await chainAt(answer);
  expect(errorOf(await run())).toContain(words);
  expect(sent()).toHaveLength(1);
});

test('a reply that the server broke off is asked for again, and an unknown reason is noted', async () => {
  const answers = [ending('insufficient_system_resource'), ending('tired')];
  const { run } = await chainAt((response, request) => answers.shift()!(response, request));
  const { code, stdout } = await run();
  expect([code, answers]).toEqual([0, []]);
  expect(stdout).toContain('finish-reason-unknown');
});

const rambling = says(...Array<string>(40).fill('And so on. '.repeat(400)));

test('a rambling reply is stopped, and the run resumes once the limit is raised', async () => {
  const { run, cli, sent, check } = await chainAt(rambling);
  expect(errorOf(await run())).toMatch(/about 32,?000 tokens/);
  expect(sent()[0]).not.toHaveProperty('max_tokens');

  await cli('models', 'edit', 'work', '--reply-limit', '100000');
  expect((await check()).reply_limit).toBe(100_000);
  const [{ id }] = (await cli('runs')).json();
  expect((await cli('runs', 'resume', id)).code).toBe(0);
});

test("a step's own max_tokens outranks the limit", async () => {
  const { run } = await chainAt(rambling, { llm_config: { max_tokens: 90_000 } });
  expect((await run()).code).toBe(0);
});

test("a run's reasoning effort outranks the endpoint's, and is in its record", async () => {
  const { run, cli, sent } = await chainAt(says('Hi.'));
  await cli('models', 'edit', 'work', '--reasoning-effort', 'low');
  expect((await run()).stdout).toMatch(/"reasoning_effort": ?"low"/);
  await run('--reasoning-effort', 'high');
  await cli('models', 'edit', 'work', '--reasoning-effort', 'default');
  await run();
  expect(sent().map((body) => body.reasoning_effort)).toEqual(['low', 'high', undefined]);
});

test("a resumed agent sends back the signature of its first turn's call", async () => {
  const extra_content = { google: { thought_signature: 'c2ln' } };
  const written = JSON.stringify({ filename: 'a.txt', content: 'A' });
  const call = { id: 'a', function: { name: 'write_file', arguments: written }, extra_content };
  const answers = [
    stream(delta({ tool_calls: [call] }), finish(), done),
    plain(402, { error: 'Pay.' }),
    says('Written.'),
  ];
  const skill = tempFolder({ 'SKILL.md': '---\nname: notes\ndescription: Keeps notes\n---\nBe brief.' });
  const { run, cli, sent } = await chainAt((response, request) => answers.shift()!(response, request), {
    step_type: 'agent_skill',
    step_config: { skill, task: 'Write it', execution_mode: 'llm_agent' },
  });
  expect((await run('--trust')).code).toBe(1);
  const [{ id }] = (await cli('runs')).json();
  expect((await cli('runs', 'resume', id)).code).toBe(0);
  expect(sent()[2].messages.at(-2).tool_calls).toMatchObject([{ extra_content }]);
});
