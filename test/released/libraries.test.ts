import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/main/package-files.ts';
import { tempFolder } from '../support/app.ts';
import { reprise } from '../support/cli.ts';
import { snapshotOf } from '../support/library-snapshot.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

const fixtures = packageFile('test', 'fixtures', 'libraries');

describe.for(readdirSync(fixtures))('a library of %s', (format) => {
  const contents = JSON.parse(readFileSync(join(fixtures, format, 'contents.json'), 'utf8'));

  function copy() {
    const home = tempFolder();
    copyFileSync(join(fixtures, format, 'library.db'), join(home, 'library.db'));
    return home;
  }

  test('opens whole', async () => {
    expect(await snapshotOf(copy())).toMatchObject(contents);
  });

  test('can be searched, and its failed run resumed with its stored file', async () => {
    const home = copy();
    const model = await startScriptedModel();
    onTestFinished(() => model.close());
    expect((await reprise(['list', '--search', 'отчет', '--json'], { home })).json()).toMatchObject([
      { name: 'Report' },
    ]);

    expect((await reprise(['list', '--search', 'reporting', '--json'], { home })).json()).toMatchObject([
      { name: 'Report' },
    ]);

    const failed = contents.runs.find((run: any) => run.status === 'failed');
    expect(await reprise(['runs', 'resume', failed.id], { home, env: model.env })).toMatchObject({ code: 0 });
    expect(model.requests[0]!.text).toMatch(/Revenue rose[^]*Kept from before the failure/);
  });
});
