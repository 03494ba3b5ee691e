// The built desktop entry, under Node and against a stand-in for Electron.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageFile } from '../../src/main/package-files.ts';
import { channels } from '../../src/preload/bridge.ts';
import { tempFolder } from '../support/app.ts';
import { repriseInProcess } from '../support/cli.ts';
import { rawServer, says } from '../support/raw-server.ts';
import { stall, startScriptedModel } from '../support/scripted-model.ts';
import { llm } from '../support/steps.ts';
import { launchDesktop } from './launch.ts';

const folder = packageFile();
const chainFile = () => join(tempFolder({ 'chain.json': JSON.stringify({ steps: [llm(1)] }) }), 'chain.json');

test('it starts, runs a chain, takes a second launch, and asks before it quits', async () => {
  const model = await startScriptedModel(({ index }) => (index === 0 ? 'Done.' : stall()));
  onTestFinished(() => model.close());
  const home = tempFolder();
  const env = { REPRISE_HOME: home, ...model.env };
  const desktop = launchDesktop({ folder, env, standIn: { isPackaged: true } });
  const { html, client } = await desktop.openPage();
  expect(html).toContain('<div id="root">');
  // The first launch counts as packaged, so it takes Node's argument, the entry, for a file. The second must not.
  await desktop.next('command');

  const request = { chain: chainFile(), input: 'A task' };
  const { id } = await client.runs.start({ request });
  await vi.waitFor(async () => expect(await client.runs.answer({ id })).toBe('Done.'), 20_000);

  const cwd = tempFolder();
  const second = launchDesktop({ folder, env, cwd, args: ['other.json'], standIn: { isSecond: true } });
  expect(await second.exited).toBe(0);
  expect(await desktop.next('command')).toEqual({ type: 'open-files', paths: [join(cwd, 'other.json')] });

  await client.runs.start({ request });
  desktop.act('close', 0);
  expect(await desktop.next('question')).toMatchObject({ message: 'Quit while chains are running?' });
  expect(await client.runs.answer({ id })).toBe('Done.');
  desktop.act('close', 1);
  expect(await desktop.exited).toBe(0);
  const { stdout } = await repriseInProcess(['runs', '--json'], { home });
  expect(JSON.parse(stdout).map((run: any) => run.status)).toEqual(['cancelled', 'succeeded']);
});

test('dialogs remember their folder, text has a menu, and the page can call for the user', async () => {
  const desktop = launchDesktop({ folder, env: { REPRISE_HOME: tempFolder() } });
  await desktop.openPage();
  await desktop.next('shown');
  const contracts = tempFolder();
  const choice = { channel: channels.chooseFiles, paths: [join(contracts, 'lease.pdf')] };

  desktop.act('choose', choice);
  expect(await desktop.next('chosen')).toEqual(choice.paths);
  expect((await desktop.next('open-dialog')).defaultPath).toBeUndefined();
  desktop.act('choose', choice);
  expect((await desktop.next('open-dialog')).defaultPath).toBe(contracts);
  desktop.act('download', 'Answer.docx');
  expect(await desktop.next('save-dialog')).toEqual({
    title: 'Save As',
    defaultPath: join(contracts, 'Answer.docx'),
  });

  const editFlags = { canCopy: true, canPaste: true, canCut: false };
  const offered = async () =>
    (await desktop.next('menu')).flatMap((item: any) => (item.enabled ? item.role : []));
  desktop.act('rightClick', { isEditable: false, selectionText: '', editFlags });
  desktop.act('rightClick', { isEditable: true, selectionText: '', editFlags });
  expect(await offered()).toEqual(['copy', 'paste']);
  desktop.act('rightClick', { isEditable: false, selectionText: 'an answer', editFlags });
  expect(await offered()).toEqual(['copy']);

  desktop.act('send', channels.seekAttention);
  expect(await desktop.next('flash')).toBe(true);
});

test.skipIf(process.platform === 'win32')(
  "started from an icon, it has the variables of the user's shell and the system's proxy",
  async () => {
    const proxy = await rawServer(says('Proxied.'));
    const home = tempFolder({
      shell: `#!/bin/sh
        export OPENAI_BASE_URL=http://model.test/v1 OPENAI_MODEL=scripted OPENAI_API_KEY=from-the-shell
        exec /bin/sh -c "$2"`,
    });
    chmodSync(join(home, 'shell'), 0o755);
    const env = { REPRISE_HOME: home, SHELL: join(home, 'shell') };
    const standIn = { proxy: `PROXY 127.0.0.1:${proxy.port}; DIRECT` };
    const { client } = await launchDesktop({ folder, env, standIn }).openPage();
    const { id } = await client.runs.start({ request: { chain: chainFile(), input: 'A task' } });
    await vi.waitFor(async () => expect(await client.runs.answer({ id })).toBe('Proxied.'), 20_000);
    expect(proxy.requests.at(-1)!.headers.authorization).toBe('Bearer from-the-shell');
  },
);
