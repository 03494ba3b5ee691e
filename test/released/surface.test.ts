// A program written against a release keeps working: whatever a release offered is still offered.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/main/package-files.ts';
import { tempFolder, testApp } from '../support/app.ts';
import { repriseInProcess } from '../support/cli.ts';
import { testHost } from '../support/web.ts';
import { surfaceOf } from './surface.ts';

const surfaces = packageFile('test', 'fixtures', 'surfaces');

test('every released export, command, flag, exit code and JSON key is still there', async () => {
  const today = new Set(await surfaceOf(repriseInProcess, packageFile(), tempFolder()));
  const released = readdirSync(surfaces).flatMap((file) =>
    readFileSync(join(surfaces, file), 'utf8').trim().split('\n'),
  );
  expect(released).toContain('flag reprise run --input VALUE');
  expect(released.filter((line) => !today.has(line))).toEqual([]);
});

// What these routes take and give is pinned in test/web/answers.test.ts.
test.for([
  ['GET', '/api/runs/0000/questions'],
  ['POST', '/api/runs/0000/answers'],
])('%s %s is still a route', async ([method, path]) => {
  const { origin, token } = await testHost(testApp());
  const body = method === 'POST' ? JSON.stringify({ request_id: 'any', value: 'yes' }) : undefined;
  const response = await fetch(origin + path, {
    method,
    body,
    headers: { authorization: `Bearer ${token}` },
  });
  expect([response.status, await response.json()]).toEqual([
    404,
    { error: expect.any(String), code: 'run-not-found' },
  ]);
});
