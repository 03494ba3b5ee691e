// Keeps the surface of a release in test/fixtures/surfaces. Give it a built checkout of that release.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { packageFile } from '../../src/main/package-files.ts';
import { reprise } from '../support/cli.ts';
import { surfaceOf } from './surface.ts';

const checkout = resolve(process.argv[2] ?? '.');
const commit = execFileSync('git', ['rev-parse', '--short=7', 'HEAD'], {
  cwd: checkout,
  encoding: 'utf8',
}).trim();
const scratch = mkdtempSync(join(tmpdir(), 'reprise-surface-'));
const bin = join(checkout, 'bin', 'reprise.js');
const lines = await surfaceOf((args, options) => reprise(args, { ...options, bin }), checkout, scratch);
rmSync(scratch, { recursive: true });

// A key with a type or with inner keys needs no line of its own.
const isImplied = (line: string) =>
  line.startsWith('json ') &&
  lines.some((other) => other.startsWith(line) && /^[:.[]/.test(other.slice(line.length)));
const kept = lines.filter((line) => !isImplied(line));
// Fails if it is there: the surface of a release is never recorded again.
writeFileSync(packageFile('test', 'fixtures', 'surfaces', `${commit}.txt`), `${kept.join('\n')}\n`, {
  flag: 'wx',
});
