import { spawn } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createProcesses, withoutKeys } from '../../../src/main/adapters/processes/index.ts';
import { tempFolder } from '../../support/app.ts';
import { expectEnded, familyIn, familyScript, onWindows } from '../../support/outside.ts';

const signal = new AbortController().signal;
const processes = () => createProcesses({ env: process.env });

describe.skipIf(onWindows)('finding programs', () => {
  test("with a bare PATH, a program and its helper are found through the user's shell", async () => {
    const home = tempFolder({
      shell: '#!/bin/sh\necho Welcome\nPATH="$HOME/managed:$HOME/helpers" exec /bin/sh -c "$2"',
      'managed/launcher': '#!/bin/sh\nhelper',
      'helpers/helper': '#!/bin/sh\necho helped',
    });
    for (const name of ['shell', 'managed/launcher', 'helpers/helper']) chmodSync(join(home, name), 0o755);
    const bare = createProcesses({ env: { PATH: '/bin', HOME: home, SHELL: join(home, 'shell') } });
    expect((await bare.run('launcher', [], { signal })).stdout).toBe('helped\n');
  });

  test("started from an icon, the Python of the user's shell wins over the system's", async () => {
    const home = tempFolder({
      shell: '#!/bin/sh\nPATH="$HOME/managed:$PATH" exec /bin/sh -c "$2"',
      'managed/env': '',
      'chosen/env': '',
    });
    for (const name of ['shell', 'managed/env', 'chosen/env']) chmodSync(join(home, name), 0o755);
    const icon = { PATH: '/usr/bin:/bin', HOME: home, SHELL: join(home, 'shell') };
    // `env` stands for Python here, since every system has one in /usr/bin.
    const found = (env: object) => createProcesses({ env: { ...icon, ...env }, python: 'env' }).findPython();
    expect(await found({})).toBe(join(home, 'managed/env'));
    expect(await found({ TERM: 'xterm' })).toBe('/usr/bin/env');
    expect(await found({ PATH: `${home}/chosen:/usr/bin` })).toBe(join(home, 'chosen/env'));
  });

  // A stand-in for the aliases of Windows' Store: here the backslashes are only a part of the folder's name.
  test.each([
    [0, true],
    [49, false],
  ])('an alias for Python that exits with %i counts as Python: %s', async (code, counts) => {
    const folder = 'Microsoft\\WindowsApps\\';
    const home = tempFolder({ [`${folder}/python-alias`]: `#!/bin/sh\nexit ${code}` });
    const alias = join(home, folder, 'python-alias');
    chmodSync(alias, 0o755);
    const found = await createProcesses({ env: { HOME: home, PATH: join(home, folder) } }).find(
      'python-alias',
    );
    expect(found).toBe(counts ? alias : undefined);
  });

  test('with no shell to ask, the usual folders are tried', async () => {
    const home = tempFolder({ '.local/bin/uvx': '' });
    chmodSync(join(home, '.local/bin/uvx'), 0o755);
    expect(await createProcesses({ env: { HOME: home } }).find('uvx')).toBe(join(home, '.local/bin/uvx'));
  });
});

test('a missing program is named', async () => {
  await expect(processes().start('no-such-program', [])).rejects.toThrow(
    '“no-such-program” is not installed',
  );
});

test('a key is dropped under its own name and under any other', () => {
  const env = {
    MY_KEY: 'sk-0123456789abcdef',
    COPY: 'Bearer sk-0123456789abcdef',
    LOCAL_KEY: 'none',
    MODE: 'none',
  };
  expect(withoutKeys(env, ['MY_KEY', 'LOCAL_KEY'])).toEqual({ MODE: 'none' });
});

describe('the process tree', () => {
  test('ends on a cancel, detached children too', async () => {
    const pidFile = join(tempFolder(), 'pids');
    const cancel = new AbortController();
    const running = processes().run(process.execPath, ['-e', familyScript(pidFile)], {
      signal: cancel.signal,
    });
    const family = await familyIn(pidFile);
    cancel.abort(new Error('cancelled'));
    await expect(running).rejects.toThrow('cancelled');
    await expectEnded(family);
  });

  test('may finish its work once its input is closed, and what it started is ended after it', async () => {
    const folder = tempFolder();
    const [pidFile, farewell] = [join(folder, 'pids'), join(folder, 'farewell')];
    const child = await processes().start(process.execPath, [
      '-e',
      `${familyScript(pidFile)};
       process.stdin.resume().on('end', () => {
         require('node:fs').writeFileSync(${JSON.stringify(farewell)}, 'flushed');
         process.exit(0);
       });`,
    ]);
    const family = await familyIn(pidFile);
    await child.end(60_000);
    expect(await child.ended).toEqual({ code: 0, signal: null });
    expect(readFileSync(farewell, 'utf8')).toBe('flushed');
    await expectEnded(family);
  });

  test.skipIf(onWindows)('ends when its root exits and leaves a child holding the output', async () => {
    const { stdout } = await processes().run('/bin/sh', ['-c', 'sleep 600 & echo $!'], { signal });
    await expectEnded([Number(stdout)]);
  });

  test.skipIf(onWindows)('ends when Reprise is killed outright', async () => {
    const pidFile = join(tempFolder(), 'pids');
    const module = new URL('../../../src/main/adapters/processes/index.ts', import.meta.url).href;
    const script = JSON.stringify(`sleep 600 & echo $$ $! > ${pidFile}; wait`);
    const parent = spawn(process.execPath, [
      '--input-type=module',
      '-e',
      `const { createProcesses } = await import('${module}');
       await createProcesses({ env: process.env }).start('/bin/sh', ['-c', ${script}]);
       console.log('started');`,
    ]);
    await new Promise((resolve) => parent.stdout.once('data', resolve));
    const family = await familyIn(pidFile);
    parent.kill('SIGKILL');
    await expectEnded(family);
  });
});
