import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { changeToolSettings, readToolSettings } from '../../../src/main/app/tools/settings.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import { callTool, checkOutside, inLine, onWindows, runOutside } from '../../support/outside.ts';

test('in the built-in sandbox it needs neither Docker nor approval, and reads no file', async () => {
  const app = testApp();
  changeToolSettings(app, { unsandboxedPython: true });
  changeToolSettings(app, { sandboxedPython: true });
  expect(readToolSettings(app).unsandboxedPython).toBe(false);
  const file = join(tempFolder({ 'note.txt': 'private' }), 'note.txt');
  const chain = inLine(
    ...[
      'if __name__ == "__main__": print(6 * 7)',
      'print("so far")\n1 / 0',
      `print(open(${JSON.stringify(file)}).read())`,
    ].map((code) => callTool('run_python', { code })),
  );
  expect((await checkOutside(chain, { app })).codes).toEqual([]);
  expect((await runOutside(chain, { app, trust: false })).results).toEqual([
    '[exit 0]\n42',
    expect.stringMatching(/^\[exit 1\]\nso far\nZeroDivisionError.*code\.py:2/),
    expect.stringMatching(/^\[exit 1\]\nThe code needs what the sandbox lacks/),
  ]);
});

test.skipIf(onWindows)('a missing image is pulled once approved, outside the step’s time', async () => {
  const folder = tempFolder({
    docker: `#!/bin/sh
echo "$1" >> "$0.log"
[ "$1" = image ] && exec test -e "$0.pulled"
[ -e "$0.pulled" ] || { sleep 4; touch "$0.pulled"; }
echo ran`,
  });
  chmodSync(join(folder, 'docker'), 0o755);
  const app = testApp({ env: { PATH: `${folder}${delimiter}${process.env.PATH}` } });
  const call = { ...callTool('run_python', { code: 'pass' }, { timeout: 3 }), timeout: 3 };
  expect((await runOutside(inLine(call), { app, trust: false })).results).toEqual([
    expect.stringMatching(/^failed: .*approv/s),
  ]);
  expect(existsSync(join(folder, 'docker.log'))).toBe(false);

  expect((await runOutside(inLine(call, call), { app })).results).toEqual(['[exit 0]\nran', '[exit 0]\nran']);
  expect(readFileSync(join(folder, 'docker.log'), 'utf8')).toBe('image\npull\nrun\nimage\nrun\n');
});
