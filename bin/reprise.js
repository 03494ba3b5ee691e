#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';
import { fileURLToPath } from 'node:url';
import { findNode } from './find-node.js';

const cli = new URL('../out/main/cli.js', import.meta.url);
if (!existsSync(cli)) {
  console.error('Reprise has not been built yet. Run "npm run build" in its folder, or use "npm start".');
  process.exit(2);
}

const node = findNode();
if (node === process.execPath) {
  // When the launcher that relays for this process is killed, so is this process: no run goes on unseen.
  process.once('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel?.unref();
  module.enableCompileCache();
  await import(cli.href);
} else {
  const { relay } = await import('./relay.js');
  relay(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)]);
}
