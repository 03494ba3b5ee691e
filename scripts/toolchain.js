// What the npm scripts share. These files run on a fresh clone under Node 20, so they import no package.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findNode } from '../bin/find-node.js';

export const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
function runOrExit(program, args, options) {
  // On Windows, npm and the installed commands are batch files, which only a shell can start.
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    shell: process.platform === 'win32',
    ...options,
  });
  if (error) console.error(`Could not start ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Set-up talks on standard error, so that `npm start -- list --json` still prints one JSON document. */
const asideOutput = /** @type {import('node:child_process').StdioOptions} */ (['ignore', 2, 2]);

/**
 * Runs an installed command under Node 24, and exits if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').StdioOptions} stdio
 */
export function runTool(command, args, stdio = 'inherit') {
  const pathName = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const path = [dirname(findNode()), join(root, 'node_modules', '.bin'), process.env[pathName]].join(
    delimiter,
  );
  runOrExit(command, args, { stdio, env: { ...process.env, [pathName]: path } });
}

/**
 * @param {string} name
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(name) {
  const path = join(root, name);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/** Installs the locked packages, unless they are there already. */
export function install() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const wanted = Object.entries(packagesIn('package-lock.json')).filter(
    ([path, { optional }]) => path && !optional,
  );
  if (wanted.every(([path, { version }]) => installed[path]?.version === version)) return;
  console.error('Installing packages…');
  // "npm ci" empties node_modules first, and Windows will not delete the Node that is running this script from there.
  const command = process.execPath.startsWith(join(root, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  // No package needs its install script, and without this npm 10 would call for Python and make.
  runOrExit(
    'npm',
    [...command, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'],
    { stdio: asideOutput },
  );
}

const buildStamp = join(root, 'out', '.sources');

function sourcesDigest() {
  const sources = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).map((name) =>
    join('src', name),
  );
  const hash = createHash('sha256');
  for (const name of [...sources.sort(), 'package-lock.json', 'electron.vite.config.ts']) {
    hash.update(`${name} ${statSync(join(root, name)).mtimeMs}\n`);
  }
  return hash.digest('hex');
}

export function build() {
  const digest = sourcesDigest();
  runTool('electron-vite', ['build', '--logLevel', 'error'], asideOutput);
  runTool('tsc', ['--project', 'tsconfig.types.json'], asideOutput);
  writeFileSync(buildStamp, digest);
}

export function buildIfStale() {
  if (existsSync(buildStamp) && readFileSync(buildStamp, 'utf8') === sourcesDigest()) return;
  console.error('Building…');
  build();
}
