import type { ChildProcess } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestContext } from 'vitest';
import { tempFolder } from '../support/app.ts';
import { repriseInProcess, startReprise } from '../support/cli.ts';
import { filesFolder, type ConformanceCase } from './case.ts';
import { asExpected } from './compare.ts';
import { startDecisionServer } from './decision-server.ts';
import { startMarkerModel } from './marker-model.ts';

const consentOf = ({ trust = true }: ConformanceCase, tools: string) => [
  ...(trust ? ['--trust'] : []),
  '--force',
  `--tools=${join(filesFolder, tools)}`,
];

function argumentsOf(given: ConformanceCase, folder: string, tools: string) {
  return [
    ['run', join(folder, 'chain.json'), ...consentOf(given, tools)],
    `--language=${given.language ?? 'en'}`,
    'answer' in given.expect ? [] : '--json',
    given.input === undefined ? [] : `--input=${given.input}`,
    given.system_prompt ? `--system-prompt=${given.system_prompt}` : [],
    Object.keys(given.files ?? {}).map((name) => `--file=${join(folder, name)}`),
    Object.entries(given.events ?? {}).map(([name, value]) => `--event=${name}=${JSON.stringify(value)}`),
    (given.answers ?? []).map((answer) => `--answer=${answer}`),
    given.keep_going === false ? [] : '--keep-going',
    given.flags ?? [],
  ].flat();
}

function stepOf(row: any) {
  const ended = row.success ? 'ok' : 'failed';
  return {
    number: row.step_number,
    status: row.skipped ? 'skipped' : ended,
    result: row.result ?? '',
    data: row.result_data ?? null,
    metrics: row.metrics ?? {},
    tokens: row.token_usage ?? {},
  };
}

function contentsOf({ result, reprise }: any) {
  return {
    steps: result.step_results.map(stepOf).toSorted((a: any, b: any) => a.number - b.number),
    history: result.history,
    memory: Object.fromEntries(
      Object.entries<object>(reprise.memory).filter(([, values]) => Object.keys(values).length > 0),
    ),
    terminated: result.metadata?.terminated ?? null,
    replan: (result.replan_events ?? []).map((event: any) => `${event.step_number} ${event.final_action}`),
  };
}

const textAt = (path: string) => (existsSync(path) ? readFileSync(path, 'utf8') : null);

export async function play(given: ConformanceCase, tools: string, { expect, onTestFinished }: TestContext) {
  let running: ChildProcess | undefined;
  const model = await startMarkerModel(given.replies, (markers) => {
    if (markers.includes(given.resume?.kill_at ?? '')) running?.kill('SIGKILL');
  });
  const decisions = given.decisions && (await startDecisionServer(given.decisions));
  onTestFinished(async () => {
    await model.close();
    decisions?.close();
  });

  const chain = JSON.stringify(given.chain).replaceAll('${DECISIONS}', decisions?.url ?? '');
  const folder = tempFolder({ ...given.files, 'chain.json': chain }, onTestFinished);
  const home = join(folder, 'home');
  if (given.commands) {
    mkdirSync(home);
    writeFileSync(join(home, 'commands.json'), JSON.stringify(given.commands));
  }
  const env = {
    ...model.env,
    PATH: join(filesFolder, 'bin') + delimiter + process.env.PATH,
    DECISION_KEY: 'decision-test',
    PYTHONDONTWRITEBYTECODE: '1',
  };

  // Only a process of its own can be killed, or have the case's folder as its working directory.
  function command(args: string[], { isDoomed = false } = {}) {
    if (!given.expect.left && !isDoomed) return repriseInProcess(args, { home, env });
    const { child, ended } = startReprise(args, { home, env, cwd: folder });
    if (isDoomed) running = child;
    return ended;
  }

  let ended = await command(argumentsOf(given, folder, tools), { isDoomed: Boolean(given.resume?.kill_at) });
  if (given.resume) {
    const { after_ms, flags = [] } = given.resume;
    await sleep(after_ms);
    const [run] = (await repriseInProcess(['runs', '--json'], { home })).json();
    ended = await command(['runs', 'resume', run.id, '--json', ...consentOf(given, tools), ...flags]);
  }

  const { code, stdout, stderr, json } = ended;
  const outcome = ['succeeded', 'failed', 'refused'][Number(code)];
  const printed =
    'answer' in given.expect || outcome === 'refused' ? { answer: stdout.trim() } : contentsOf(json());
  const left = Object.fromEntries(
    Object.keys(given.expect.left ?? {}).map((name) => [name, textAt(join(folder, name))]),
  );
  const actual = { outcome, ...printed, ...model.traffic(), left, asked: decisions?.asked };
  expect(asExpected(actual, given.expect), `${given.about}\n${stderr}`).toEqual(given.expect);
}
