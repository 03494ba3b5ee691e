import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { clipped } from '../../src/main/cli/text.ts';
import { tempFolder } from '../support/app.ts';
import { reprise, startReprise } from '../support/cli.ts';

const step = { transform_type: 'format', input_key: '$outer_context', output_format: '{input}' };
const echo = JSON.stringify({
  steps: [{ number: 1, title: 'Echo', step_type: 'transform', step_config: step }],
});

it('takes a value that starts like a short option for a value', async () => {
  const options = { home: tempFolder(), cwd: tempFolder({ 'echo.json': echo }) };
  const { stdout } = await reprise(['run', 'echo.json', '--input', '-Very brief'], options);
  expect(stdout).toContain('-Very brief');
});

it('cuts rows to the width of a terminal, and not in a pipe', () => {
  expect([clipped('abcd\nabcde', 4), clipped('abcde', undefined)]).toEqual(['abcd\nabc…', 'abcde']);
});

describe.skipIf(process.platform === 'win32')('a chain that comes through a pipe', () => {
  async function started() {
    const pipe = join(tempFolder(), 'chain.json');
    execFileSync('mkfifo', [pipe]);
    const command = startReprise(['run', pipe, '--input', 'Piped'], { home: tempFolder() });
    onTestFinished(() => void command.child.kill('SIGKILL'));
    // This fails until the command has opened the other end.
    const open = () => openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
    return { ...command, writer: await vi.waitFor(open, { timeout: 20_000 }) };
  }

  it('runs', async () => {
    const { writer, ended } = await started();
    writeFileSync(writer, echo);
    closeSync(writer);
    expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining('Piped') });
  });

  it('can be cancelled while nothing comes', async () => {
    const { writer, child, ended } = await started();
    onTestFinished(() => closeSync(writer));
    child.kill('SIGINT');
    expect((await ended).code).toBe(130);
  });
});
