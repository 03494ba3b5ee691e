import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { saveChain } from '../../../src/main/app/chains/index.ts';
import { withPreparedAnswers, type Question } from '../../../src/main/app/live/questions.ts';
import { callsThatMayRepeat } from '../../../src/main/app/history/resumable.ts';
import { preflight } from '../../../src/main/app/preflight/index.ts';
import { validateChain } from '../../../src/main/engine/registry.ts';
import { viewOf } from '../../../src/main/log/reducer.ts';
import { packageFile } from '../../../src/main/package-files.ts';
import { clientOf, tempFolder, testApp } from '../../support/app.ts';
import {
  checkOutside,
  expectEnded,
  familyIn,
  familyScript,
  inLine,
  onWindows,
  runOutside,
  step,
} from '../../support/outside.ts';

const command = (words: string[], more = {}) => step('command', { command: words, network: 'host', ...more });
const shell = (commands: string[], more = {}) =>
  step('shell_session', { commands, network: 'host', ...more });
const failed = (words: string) => expect.stringMatching(new RegExp(`^failed: .*${words}`, 's'));
const standIns = packageFile('test', 'fixtures', 'conformance', 'files', 'bin');

async function saved(document: any) {
  const app = testApp({ env: { PATH: `${standIns}:${process.env.PATH}` } });
  const { id: chainId } = await saveChain(app, { document, fallbackName: 'Test' });
  const client = await clientOf(app);
  const check = (chain = document) => checkOutside(chain, { app, chainId });
  const approve = async () =>
    client.approvals.give({
      chainId,
      things: (await check()).findings.flatMap(({ approval }) => approval ?? []),
    });
  const run = (more = {}, chain = document) => runOutside(chain, { app, chainId, trust: false, run: more });
  return { app, chainId, client, check, approve, run };
}

/** Gives these answers in turn, and keeps the questions. */
function personSaying(...answers: string[]) {
  const asked: Question[] = [];
  const person = {
    async ask(question: Question) {
      asked.push(question);
      return { value: answers.shift()!, source: 'app', actor_id: null } as const;
    },
  };
  return { asked, person };
}

test.for<[string, object]>([
  ['command', {}],
  ['command', { command: ['a'], plan_source: '$metadata.plan', planned_capability_ids: ['a'] }],
  ['command', { command: ['a'], planned_capability_ids: ['a'] }],
  ['command', { plan_source: '$memory.plan', planned_capability_ids: ['a'] }],
  ['command', { command: ['a'], input_mapping: { text: '$history', TEXT: '$history' } }],
  ['command', { command: ['a'], input_mapping: { 'two words': '$history' } }],
  ['command', { command: ['a'], env: { carl_arg_x: '' } }],
  ['command', { command: ['a'], output_key: 'stderr' }],
  ['command', { command: ['a'], network: 'allowlist' }],
  ['command', { command: ['a'], network_allowlist: ['a.example'] }],
  ['command', { command: ['a'], mem_limit: 'lots' }],
  ['command', { command: ['a'], artifact_outputs: [{ name: 'a', path: '../a' }] }],
  ['command', { command: ['a'], artifact_outputs: [{ name: 'a', path: '/a' }] }],
  [
    'command',
    {
      command: ['a'],
      artifact_outputs: [
        { name: 'a', path: 'a' },
        { name: 'b', path: 'A' },
      ],
    },
  ],
  ['shell_session', { commands: ['true', ' '] }],
  ['command_plan', { instruction: 'Choose', capability_ids: ['a', 'a'] }],
  ['codex', { task: '  ' }],
  ['codex', { instruction: 'Go', timeout_seconds: 3601 }],
])('%s with %j is invalid', ([type, config]) => {
  expect(validateChain(inLine(step(type, config))).faults).toHaveLength(1);
});

describe.skipIf(onWindows)('a program', () => {
  test('is approved with all that shapes it, and a change in any of that ends the approval', async () => {
    const folder = tempFolder();
    const base = {
      env: { TOKEN: 'hunter2' },
      working_dir: folder,
      input_mapping: { text: '$outer_context' },
    };
    const script = ['echo "${#TOKEN}"', 'true \u202e'];
    const { check, approve, run } = await saved(inLine(shell(script, base), shell(['echo two'])));
    const { codes, touches } = await check();
    expect(codes).toEqual(['approve-script']);
    expect(touches).toMatchObject([{ kind: 'program', subject: '/bin/sh -s', steps: [1, 2] }]);
    expect(touches[0]!.details).toEqual(
      [
        ['commands:', '    set -e', '    echo "${#TOKEN}"', '    true \\u202e'],
        [`working_dir: ${folder}`, 'env: TOKEN=hunter2', 'input_mapping.text ← $outer_context'],
        ['', 'commands:', '    set -e', '    echo two'],
      ].flat(),
    );
    await approve();
    const { results, events } = await run();
    expect(results).toEqual(['7\n', 'two\n']);
    expect(JSON.stringify(events)).not.toContain('hunter2');

    for (const change of [
      { commands: ['echo other'] },
      { env: { TOKEN: 'other' } },
      { working_dir: tempFolder() },
      { input_mapping: { text: '$history' } },
      { network: 'none', enforcement_mode: 'best_effort' },
    ]) {
      const edited = inLine(shell(script, { ...base, ...change }), shell(['echo two']));
      expect((await check(edited)).codes).toEqual(['approve-script', 'approval-lapsed']);
      expect((await run({}, edited)).results[0]).toEqual(failed('Changed since'));
    }
  });

  test('is approved with the limits that will not hold, whichever of its steps asks for them', async () => {
    const lenient = (limits: object) => command(['true'], { enforcement_mode: 'best_effort', ...limits });
    const { touches } = await checkOutside(inLine(lenient({ network: 'none' }), lenient({ pids_limit: 8 })));
    expect(touches).toMatchObject([{ details: [], unenforced: ['network', 'pids_limit'] }]);
  });

  test('that could take a value for code is asked about at each start, however long that takes', async () => {
    const reads = { ...command(['sh'], { stdin_source: '$outer_context' }), timeout: 2 };
    const { approve, run, check } = await saved(
      inLine(
        reads,
        reads,
        command(['sh'], { stdin_source: "'echo fixed'" }),
        command(['cat'], { stdin_source: '$outer_context' }),
      ),
    );
    const { asked, person } = personSaying('да', 'no');
    const given = { input: 'echo hi', ports: { person } };
    expect((await run(given)).results[0]).toEqual(failed('approv'));
    expect(asked).toEqual([]);

    await approve();
    expect((await check()).codes).toEqual(['program-cannot-ask', 'program-cannot-ask']);
    const slow = {
      ask: (question: Question) => sleep(asked.length === 0 ? 2200 : 0).then(() => person.ask(question)),
    };
    const { results } = await run({ ...given, ports: { person: withPreparedAnswers(['yes', 'yes'], slow) } });
    expect(results).toEqual(['hi\n', failed('chose not to'), 'fixed\n', 'echo hi']);
    expect(asked[0]!.shown).toEqual({
      Command: expect.stringMatching(/^\/.*\/sh$/),
      'Standard input': 'echo hi',
    });
    expect((await run({ input: 'echo hi' })).results[0]).toEqual(failed('nobody to ask'));
  });

  test('that was cut short fails the first resume, and is started by the second', async () => {
    const folder = tempFolder();
    const chain = { ...inLine(shell(['printf x >> log'], { working_dir: folder })), fail_fast: true };
    const resume = (earlier: any[]) => runOutside(chain, { run: { earlier } });
    const starts = () => readFileSync(join(folder, 'log'), 'utf8').length;
    const { events } = await resume([]);
    const ending = events.findIndex(({ type }) => type === 'effect-finished');
    expect([(await resume(events.slice(0, ending + 1))).status, starts()]).toEqual(['succeeded', 1]);

    const crashed = events.slice(0, ending);
    expect(callsThatMayRepeat(viewOf(crashed))).toMatchObject([{ code: 'run-program-cut-short', step: 1 }]);
    const first = await resume(crashed);
    expect([first.results, starts()]).toEqual([[failed('may have had its effect')], 1]);
    expect(callsThatMayRepeat(first.view)).toMatchObject([{ code: 'run-call-may-repeat' }]);
    expect([(await resume(first.events)).status, starts()]).toEqual(['succeeded', 2]);
  });

  test('that failed is started again by a resume', async () => {
    const working_dir = tempFolder();
    const chain = { ...inLine(shell(['cat ready'], { working_dir })), fail_fast: true };
    const first = await runOutside(chain);
    expect(first.results).toEqual([failed('code 1.*ready')]);
    writeFileSync(join(working_dir, 'ready'), 'now');
    expect((await runOutside(chain, { run: { earlier: first.events } })).results).toEqual(['now']);
  });

  test('takes its children and its workspace with it', async () => {
    const pids = join(tempFolder(), 'pids');
    const { results, row } = await runOutside(
      inLine(
        command([process.execPath, '-e', familyScript(pids)], { timeout: 4 }),
        command(['pwd']),
        shell(['kill -TERM $$']),
      ),
    );
    expect(results[0]).toEqual(failed('timed out'));
    await expectEnded(await familyIn(pids));
    expect([results[1].endsWith('/out\n'), existsSync(results[1].trim())]).toEqual([true, false]);
    expect(row(3).result_data.exit_code).toBe(-15);
  });

  test('gives back only plain files within their limits, and takes only sound ones', async () => {
    const elsewhere = tempFolder({ 'a.txt': 'private' });
    const takes = (path: string, more = {}) => ({ artifact_outputs: [{ name: 'a', path, ...more }] });
    const hands = (source: string) =>
      shell(['true'], { artifact_inputs: [{ name: 'a', path: 'a', source }] });
    const five = ['a', 'b', 'c', 'd', 'e'].map((name) => ({ name, path: name }));
    const { results, rows } = await runOutside(
      inLine(
        shell(['true'], takes('a.txt')),
        shell([`ln -s ${elsewhere}/a.txt a.txt`], takes('a.txt')),
        shell([`rmdir in; ln -s ${elsewhere} in`], takes('in/a.txt')),
        shell(['printf 12345 > a'], takes('a', { max_bytes: 4 })),
        shell(['for f in a b c d e; do head -c 900000 /dev/zero > $f; done'], { artifact_outputs: five }),
        hands('$memory.gone'),
        hands('$outer_context'),
      ),
      { run: { input: JSON.stringify({ content_base64: 'QQ==', size_bytes: 1, sha256: '0'.repeat(64) }) } },
    );
    expect(results).toEqual(
      ['did not write', 'is a link', 'is a link', 'has 5 bytes', 'in all', 'finds nothing', 'checksum'].map(
        failed,
      ),
    );
    expect(rows.map((row) => row.result_data)).toEqual(Array(7).fill(null));
  });

  test('in a plan is the user’s own, and is checked afresh', async () => {
    const { client, check, approve, run, app } = await saved(
      inLine(
        step('command_plan', { instruction: 'Choose', capability_ids: ['say'] }),
        step('command', {
          plan_source: '$steps.1.result_data.plan',
          planned_capability_ids: ['say'],
          network: 'host',
        }),
      ),
    );
    expect((await check()).codes).toContain('own-command-not-defined');
    const parameters = { type: 'object', properties: { text: {}, more: {} } };
    const say = { id: 'say', description: 'Prints', command: ['printf', '[%s]'], parameters };
    await client.tools.commands.save({ command: say });
    await expect(client.tools.commands.save({ command: say })).rejects.toThrow('Two of your commands');
    await approve();

    const plan = (given: object) => JSON.stringify({ capability_id: 'say', arguments: given });
    const { asked, person } = personSaying('yes');
    const repaired = await run({
      ports: { person },
      reply: ({ index }: any) => plan(index ? { text: 'a; b' } : { other: 1 }),
    });
    expect(repaired.results[1]).toBe('[a; b]');
    expect(repaired.requests[0]!.text).not.toContain('printf');
    expect(asked[0]!.shown.Command).toMatch(/printf '\[%s\]' 'a; b'$/);

    async function editThenReply() {
      await client.tools.commands.save({ command: { ...say, description: 'Edited' }, replaces: 'say' });
      return plan({});
    }
    expect((await run({ reply: editThenReply })).results[1]).toEqual(failed('changed since the plan'));
    writeFileSync(join(app.home, 'commands.json'), '[{"id": "say"}]');
    expect((await check()).codes).toContain('own-commands-unusable');
  });

  test('has in preflight all that is wrong or risky about it', async () => {
    const { app, chainId } = await saved(
      inLine(
        step('command', { command: ['true'], pids_limit: 2 }),
        command(['no-such-program'], { input_mapping: { text: '$outer_context' }, working_dir: '/no/such' }),
        command(['true'], { runtime: 'docker' }),
        step('claude_code', {
          task: '{a} {b}',
          input_mapping: { a: '$outer_context' },
          permission_mode: 'bypassPermissions',
          extra_cli_args: ['-x'],
          env: { A: 'b' },
        }),
        step('codex', { instruction: 'Go', store_thread_key: 'chat', sandbox: 'workspace-write' }),
        step('codex', { task: 'More', resume_session: '$memory.codex.chat' }),
        step('code', {
          source: '$history[-1]',
          runtime_profile: 'any',
          input_schema: { type: 'object' },
          output_schema: { type: 'null' },
        }),
      ),
    );
    const report = await preflight(app, { chain: chainId, input: 'Go', trust: true });
    const found = Object.groupBy(report.findings, ({ step }) => step ?? 0);
    expect([1, 2, 3, 4, 5, 6, 7].map((number) => found[number]!.map(({ code }) => code).sort())).toEqual([
      ['program-limits-strict'],
      ['program-folder-not-found', 'program-not-installed', 'values-reach-arguments'],
      ['program-runtime-absent'],
      [
        'agent-cost-not-estimated',
        'agent-env-ignored',
        'agent-extra-options',
        'agent-unrestrained',
        'template-unknown-placeholder',
        'values-reach-agent',
      ],
      ['agent-cost-not-estimated', 'agent-may-write'],
      ['agent-cost-not-estimated', 'agent-thread-not-kept'],
      ['code-from-history', 'code-python-subset'],
    ]);
    expect(found[1]![0]!.message).toContain('pids_limit: null, network: "host"');
    expect(report).toMatchObject({
      required_code_profiles: ['any'],
      missing_code_profiles: [],
      missing_claude_code_clis: [],
    });
  });

  test('that is a coding agent shows its progress, and its spending counts even if it fails', async () => {
    const ask = (task: string, more = {}) => step('claude_code', { task, stream: true, ...more });
    const { approve, run } = await saved(
      inLine(
        ask('say hi', { model: 'small' }),
        ask('error'),
        ask('say no', { resume_session: '$outer_context' }),
      ),
    );
    await approve();
    const { results, view, row, events } = await run({ input: '--help' });
    expect(results).toEqual(['hi', failed('reported a failure'), failed('no session')]);
    expect([row(1).model, view.spend.usage]).toMatchObject([
      'small',
      { prompt: 246, completion: 14, cost: 0.5 },
    ]);
    expect(events).toContainEqual(
      expect.objectContaining({ type: 'delta', delta: { text: 'Working on it.\n\n' } }),
    );
  });
});
