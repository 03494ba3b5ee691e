import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listRuns } from '../../src/main/app/history/list.ts';
import { tempFolder, testApp } from '../support/app.ts';
import { typedStep } from '../support/runs.ts';

const bin = fileURLToPath(new URL('../../bin/reprise.js', import.meta.url));
// Node cannot open a pseudo-terminal, and Python can.
const hasPty = spawnSync('python3', ['-c', 'import pty']).status === 0;
const inPty = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';

const steps = [
  typedStep(1, 'human_input', { prompt: 'Who is it for?', min_length: 2 }),
  typedStep(2, 'human_input', { prompt: 'The code?', sensitive: true, output_memory_key: 'code' }),
];

function runOnTerminal() {
  const app = testApp();
  const child = spawn(
    'python3',
    ['-c', inPty, process.execPath, bin, 'run', 'chain.json', '--input', 'Ask'],
    {
      cwd: tempFolder({ 'chain.json': JSON.stringify({ steps }) }),
      env: { ...process.env, REPRISE_HOME: app.home, TERM: 'xterm' },
    },
  );
  onTestFinished(() => void child.kill());
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
  return {
    status: () => listRuns(app).runs[0]?.status,
    ended: once(child, 'close').then(([code]) => ({ code, screen })),
    shows: (text: string) => vi.waitFor(() => expect(screen).toContain(text), 30_000),
    type: (keys: string) => child.stdin.write(keys),
  };
}

test.skipIf(!hasPty)(
  'questions are asked one at a time, again after a wrong length, and a secret is not echoed',
  async () => {
    const terminal = runOnTerminal();
    await terminal.shows('Who is it for?');
    expect(terminal.status()).toBe('waiting');
    terminal.type('x\r');
    await terminal.shows('from 2 to 4096 characters');
    terminal.type('the board\r');
    await terminal.shows('is not shown');
    terminal.type('hunter2\r');
    const { code, screen } = await terminal.ended;
    expect(code).toBe(0);
    expect(screen).toMatch(/the board[^]*The code\?[^]*✓/);
    expect(screen).not.toContain('hunter2');
  },
);

test.skipIf(!hasPty)('Ctrl-C at a question cancels the run', async () => {
  const terminal = runOnTerminal();
  await terminal.shows('Who is it for?');
  terminal.type('\u0003');
  expect((await terminal.ended).code).toBe(130);
  expect(terminal.status()).toBe('cancelled');
});
