import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findElectron, hasDisplay } from '../bin/find-electron.js';
import { findNode } from '../bin/find-node.js';
import { relay } from '../bin/relay.js';
import { buildIfStale, install, root } from './toolchain.js';

const longestDownload = 10 * 60_000;

/** Electron's package holds no binary. If it cannot be fetched, the command falls back to the browser and says so. */
function downloadElectron() {
  console.error('Downloading Electron, once. To do without it, use: npm start -- --browser');
  const installer = join(root, 'node_modules', 'electron', 'install.js');
  const { status } = spawnSync(findNode(), [installer], {
    env: { ELECTRON_GET_USE_PROXY: '1', ...process.env },
    stdio: 'ignore',
    timeout: longestDownload,
  });
  if (status !== 0) console.error('Electron could not be downloaded. "npx install-electron" shows why.');
}

const args = process.argv.slice(2);
const opensWindow = args.every(
  (word, index) => word === 'open' || word.startsWith('--home') || args[index - 1] === '--home',
);

install();
buildIfStale();
if (opensWindow && hasDisplay() && !process.env.CI && !findElectron(root)) downloadElectron();

// npm runs scripts in the project's folder, but the paths that the user typed start where they typed them.
process.chdir(process.env.INIT_CWD ?? root);
relay(findNode(), [join(root, 'bin', 'reprise.js'), ...args]);
