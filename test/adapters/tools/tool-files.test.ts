import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createProcesses } from '../../../src/main/adapters/processes/index.ts';
import { openToolbox, type ToolboxOptions } from '../../../src/main/adapters/tools/toolbox.ts';
import { TimedOut } from '../../../src/main/engine/errors.ts';
import { UnusableValue } from '../../../src/main/engine/ports/tools.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import { callTool, hasPython, inLine, runOutside, step } from '../../support/outside.ts';

async function open(files: Record<string, string>, options: Partial<ToolboxOptions> = {}) {
  const folder = tempFolder(files);
  const printed: string[] = [];
  const events: unknown[] = [];
  const toolbox = await openToolbox({
    processes: createProcesses({ env: process.env }),
    builtIn: [],
    files: Object.keys(files)
      .filter((name) => name.startsWith('tools'))
      .map((name) => join(folder, name)),
    permitModule: async () => {},
    print: (text) => printed.push(text),
    ...options,
  });
  onTestFinished(() => toolbox.close());
  const call = (name: string, args = {}, signal = new AbortController().signal) =>
    toolbox.call({ name }, args, { signal, emit: (...event) => events.push(event) });
  return { toolbox, call, events, printed: () => printed.join('') };
}

const javascript = `
  let calls = 0, aborted = false;
  export const count = () => ++calls;
  count.tags = ['math'];
  count.description = 'Counts.';
  export const echo = (args) => args;
  export const nothing = () => {};
  export const fail = async () => { throw new Error('no luck'); };
  export const map = () => ({ inner: new Map() });
  export const talk = (args, { emit }) => { console.log('chatter'); emit('said', { n: 1 }); };
  export const mumble = (args, { emit }) => emit(' ');
  export const wait = (args, { signal, emit }) => new Promise(() => { signal.onabort = () => (aborted = true); emit('begun'); });
  export const wasAborted = () => aborted;
  export const spin = (args, { emit }) => { emit('begun'); for (;;); };
  export const quit = () => process.exit(7);
  export const limit = 3;
  export default () => 'not a tool';`;

describe.each([{ inThread: false }, { inThread: true }])(
  'JavaScript tools, in a thread: $inThread',
  (options) => {
    const openScript = () => open({ 'tools.mjs': javascript }, options);

    test('fails a call that emits an event without a name', async () => {
      const { call, events } = await openScript();
      await expect(call('mumble')).rejects.toThrow('needs a name');
      expect(events).toEqual([]);
    });

    async function callAndCancel({ call, events }: Awaited<ReturnType<typeof open>>, name: string) {
      const cancel = new AbortController();
      const calling = call(name, {}, cancel.signal);
      await expect.poll(() => events, { timeout: 20_000 }).toHaveLength(1);
      cancel.abort(new Error('cancelled'));
      await expect(calling).rejects.toThrow('cancelled');
    }

    test('named functions are tools, with their values, failures, events and prints', async () => {
      const { toolbox, call, events, printed } = await openScript();
      expect(toolbox.find('count')).toMatchObject({
        tags: ['math'],
        description: 'Counts.',
        parameters: { type: 'object' },
      });
      expect([toolbox.find('limit'), toolbox.find('default')]).toEqual([undefined, undefined]);
      expect(await call('echo', { a: [NaN, 'я'] })).toEqual({ a: [NaN, 'я'] });
      expect(await call('nothing')).toBeNull();
      await expect(call('fail')).rejects.toThrow('no luck');
      await expect(call('map')).rejects.toThrow(UnusableValue);
      await call('talk');
      expect(events).toEqual([['said', { n: 1 }]]);
      await expect.poll(printed, { timeout: 20_000 }).toBe('chatter\n');
    });

    test('a cancel reaches the tool and keeps the state of the module', async () => {
      const opened = await openScript();
      await opened.call('count');
      await callAndCancel(opened, 'wait');
      expect([await opened.call('wasAborted'), await opened.call('count')]).toEqual([true, 2]);
    });

    test('after a tool that never yields, or that exits, the next call gets a new host', async () => {
      const opened = await openScript();
      await callAndCancel(opened, 'spin');
      expect(await opened.call('count')).toBe(1);
      await expect(opened.call('quit')).rejects.toThrow('exited with code 7');
      expect(await opened.call('count')).toBe(1);
    });
  },
);

test("two runs share no state, and a tool sees no model's key", async () => {
  const folder = tempFolder({
    'tools.mjs': `${javascript}\nexport const env = () => [process.env.OPENAI_API_KEY, process.env.PLAIN];`,
  });
  const app = testApp({ env: { OPENAI_API_KEY: 'sk-secret', PLAIN: 'kept' } });
  const run = () =>
    runOutside(inLine(callTool('count'), callTool('count'), callTool('env')), {
      app,
      toolFiles: [join(folder, 'tools.mjs')],
    });
  for (const { results } of await Promise.all([run(), run()]))
    expect(results).toEqual(['1', '2', '[null, "kept"]']);
});

test('the later file wins a name, a function wins over files, and a broken file stops nothing else', async () => {
  const { toolbox, call } = await open(
    {
      'tools-1.mjs': 'export const a = () => 1, b = () => 1;',
      'tools-2.mjs': 'throw new Error("bad start")',
      'tools-3.js': 'export const a = () => 3;',
      'tools.txt': '',
    },
    { functions: { b: () => 'function' } },
  );
  expect([await call('a'), await call('b')]).toEqual([3, 'function']);
  expect(toolbox.failures.map(({ error }) => String(error))).toEqual([
    expect.stringContaining('bad start'),
    expect.stringContaining('.mjs, .js or .py'),
  ]);
});

const python = `
from __future__ import annotations
import asyncio, datetime, os, subprocess, sys, threading
from typing import Literal, Optional
from mmar_carl import carl_tool
from helper import borrowed

print("loading")
both = threading.Barrier(2)

@carl_tool(tags=["text"])
def typed(text: str, mode: Literal["a", "b"], size: Optional[int] = None, rows: list[dict] = (), when: Unknown = 0, free=1):
    """Does a thing,
    on two lines.

    More."""
    return (text, {1: float("nan")})

alias = typed

def unmarked(): pass

@carl_tool
def _private(): pass

@carl_tool
async def awaited():
    await asyncio.sleep(0)
    return "done"

@carl_tool
def meet():
    both.wait(30)
    return "met"

@carl_tool
def noisy():
    subprocess.run([sys.executable, "-c", "print('from a child')"])
    return sys.stdin.read()

@carl_tool
def date(): return datetime.date.today()

@carl_tool
def late(): raise TimeoutError("too slow")

@carl_tool
def leave(): sys.exit(2)

@carl_tool
def die():
    print("last words")
    os._exit(9)
`;

describe.skipIf(!hasPython)('Python tools', () => {
  const helper = 'from mmar_carl import carl_tool\n@carl_tool\ndef borrowed(): return "borrowed"';
  const openScript = () => open({ 'tools.py': python, 'helper.py': helper });

  test('marked functions are found and described', async () => {
    const { toolbox } = await openScript();
    const names = toolbox.all.map(({ name }) => name);
    expect(names).toEqual([
      'borrowed',
      'typed',
      'alias',
      'awaited',
      'meet',
      'noisy',
      'date',
      'late',
      'leave',
      'die',
    ]);
    expect(toolbox.find('typed')).toMatchObject({
      tags: ['text'],
      description: 'Does a thing, on two lines.',
    });
    expect(toolbox.find('typed')?.parameters).toEqual({
      type: 'object',
      required: ['text', 'mode'],
      additionalProperties: false,
      properties: {
        text: { type: 'string' },
        mode: { enum: ['a', 'b'] },
        size: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
        rows: { type: 'array' },
        when: {},
        free: {},
      },
    });
  });

  test('calls overlap, and nothing that they print or read disturbs the protocol', async () => {
    const { call, printed } = await openScript();
    expect(await call('typed', { text: 'ёж 🦔', mode: 'a' })).toEqual(['ёж 🦔', { 1: NaN }]);
    expect(await Promise.all([call('meet'), call('awaited'), call('meet'), call('noisy')])).toEqual([
      'met',
      'done',
      'met',
      '',
    ]);
    await expect.poll(printed, { timeout: 20_000 }).toMatch(/loading\s+from a child/);
  });

  test('each kind of failure is told apart, and a dead host is replaced', async () => {
    const { call } = await openScript();
    await expect(call('typed')).rejects.toThrow('missing 2 required');
    await expect(call('date')).rejects.toThrow(UnusableValue);
    await expect(call('late')).rejects.toThrow(TimedOut);
    await expect(call('leave')).rejects.toThrow('SystemExit');
    await expect(call('die')).rejects.toThrow(/code 9: [^]*last words/);
    expect(await call('borrowed')).toBe('borrowed');
  });

  test('a file that does not load is reported with its line', async () => {
    const { toolbox } = await open({ 'tools.py': '\nimport no_such_package' });
    expect(String(toolbox.failures[0]?.error)).toContain("No module named 'no_such_package' (line 2)");
  });

  test("discovery seeks beside the tool files, then on Python's path, and spares async functions its timeout", async () => {
    const folder = tempFolder({
      'tools.mjs': '',
      'kit/text.py': 'import asyncio\nasync def t_nap():\n    await asyncio.sleep(0.2)\n    return "rested"',
    });
    const discover = (source: object) => step('tool_discovery', { source, tool_timeout: 0.01 });
    const { results } = await runOutside(
      inLine(
        discover({ module: 'kit.text', name_prefix: 't_', strip_prefix: true }),
        callTool('nap'),
        discover({ module: 'shlex', name_prefix: 'quote' }),
        discover({ module: 'absent' }),
        discover({ module: '../up' }),
      ),
      { toolFiles: [join(folder, 'tools.mjs')] },
    );
    expect(results).toEqual([
      'Discovered 1 tool(s): nap',
      'rested',
      'Discovered 1 tool(s): quote',
      expect.stringContaining("No module named 'absent'"),
      expect.stringContaining('not the name of a module'),
    ]);
  });
});
