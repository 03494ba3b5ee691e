import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { searchWeb } from '../../../src/main/adapters/tools/built-in/search.ts';
import { createWeb, type Web } from '../../../src/main/adapters/web/index.ts';
import { isPrivateAddress } from '../../../src/main/adapters/web/private-address.ts';
import { changeToolSettings } from '../../../src/main/app/tools/settings.ts';
import { tempFolder, testApp } from '../../support/app.ts';
import {
  callTool,
  checkOutside,
  hasPython,
  inLine,
  onWindows,
  runOutside,
  serve,
  step,
} from '../../support/outside.ts';

test('the calculator and the clock need no approval', async () => {
  const { results } = await runOutside(
    inLine(
      callTool('calculator', { expression: ' 2 ** 100 ' }),
      callTool('current_datetime'),
      callTool('calculator'),
      callTool('current_datetime', { zone: 'CET' }),
    ),
    { trust: false },
  );
  expect(results).toEqual([
    '1267650600228229401496703205376',
    expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00 \(\w+day, \d\d [A-Z][a-z]+ \d{4}\)$/),
    expect.stringContaining('"expression" is empty'),
    expect.stringContaining('takes no argument "zone"'),
  ]);
});

test('fetch_url gives the text of a page, clipped, and fails on an error status', async () => {
  const { url } = await serve((request, response) => {
    if (request.url === '/moved') response.writeHead(302, { location: '/page' }).end();
    else if (request.url === '/long') response.end('я'.repeat(3999) + ' tail');
    else if (request.url === '/old')
      response.setHeader('content-type', 'text/plain; charset=windows-1251').end(Buffer.from([0xe4, 0xe0]));
    else if (request.url === '/page')
      response
        .setHeader('content-type', 'text/html')
        .end('<style>p{}</style><h1>Tea  &amp; cake</h1>\n\n\n<script>1<2</script><p>Hot <b>now</b></p>');
    else response.writeHead(404).end();
  });
  const { results } = await runOutside(
    inLine(
      ...['moved', 'long', 'old', 'gone'].map((path) => callTool('fetch_url', { url: `${url}/${path}` })),
    ),
  );
  expect(results).toEqual([
    'Tea & cake\n\nHot now',
    `${'я'.repeat(3999)}\n…[truncated]`,
    'да',
    expect.stringContaining('HTTP 404'),
  ]);
});

test('http_request sends what it is given and reports any status', async () => {
  const { url, requests } = await serve((_request, response) =>
    response.writeHead(418, { 'content-type': 'text/plain' }).end(' short \n'),
  );
  const { results } = await runOutside(
    inLine(
      callTool('http_request', {
        url,
        method: 'post',
        headers: '{"X-Id": 7}',
        params: '{"q": "a b"}',
        json_body: '{"k": 1}',
        data: 'unused',
      }),
      callTool('http_request', {
        url: url.replace('//', '//me:pw@'),
        method: 'PUT',
        headers: 'not JSON',
        data: 'raw',
      }),
    ),
  );
  expect(results[0]).toBe(`HTTP 418 POST ${url}\ncontent-type: text/plain\n\nshort`);
  expect(requests).toMatchObject([
    {
      method: 'POST',
      url: '/?q=a+b',
      body: '{"k":1}',
      headers: { 'x-id': '7', 'content-type': 'application/json' },
    },
    { method: 'PUT', body: 'raw', headers: { authorization: `Basic ${btoa('me:pw')}` } },
  ]);
});

describe('private addresses', () => {
  test('are told from public ones', () => {
    const inside = [
      '127.0.0.2',
      '0.0.0.0',
      '10.1.2.3',
      '172.31.0.1',
      '192.168.1.1',
      '169.254.0.9',
      '::1',
      '::',
      'fe80::1',
      'fd00::1',
      '::ffff:10.0.0.1',
      '64:ff9b::a00:1',
    ];
    expect(inside.filter((address) => !isPrivateAddress(address))).toEqual([]);
    expect(
      ['203.0.113.5', '172.32.0.1', '2001:db8::1', '::ffff:203.0.113.5'].filter(isPrivateAddress),
    ).toEqual([]);
  });

  test('are refused, even with trust, unless the chain names them', async () => {
    const { url, requests } = await serve((_request, response) => response.end('inside'));
    const fromInput = step('tool', { tool_name: 'fetch_url', input_mapping: { url: '$outer_context' } });
    const { results } = await runOutside(inLine(fromInput), { run: { input: url } });
    expect(results).toEqual([expect.stringContaining('--host 127.0.0.1')]);
    expect(requests).toEqual([]);
  });

  test('are refused after a redirect, and no credential follows one to another origin', async () => {
    const target = await serve((_request, response) => response.end('inside'));
    const { url } = await serve((request, response) =>
      response
        .writeHead(307, {
          location: `http://${request.url?.slice(1).replace('name', 'localhost')}:${target.port}`,
        })
        .end(),
    );
    const headers = '{"X-Key": "secret"}';
    const { results } = await runOutside(
      inLine(
        callTool('fetch_url', { url: `${url}/name` }),
        callTool('http_request', { url: `${url}/127.0.0.1`, headers }),
      ),
    );
    expect(results).toEqual([expect.stringContaining('--host localhost'), expect.stringContaining('inside')]);
    expect(target.requests.map((request) => request.headers['x-key'])).toEqual([undefined]);
  });
});

describe('web_search', () => {
  async function search(
    provider: Parameters<typeof searchWeb>[1]['provider'],
    ...replies: (object | number)[]
  ) {
    const server = await serve((_request, response) => {
      const reply = replies.shift();
      if (typeof reply === 'number') response.writeHead(reply).end('the-key is wrong');
      else response.end(JSON.stringify(reply));
    });
    const real = createWeb({ env: {}, permitPrivate: () => {} });
    const web: Web = (request) =>
      real({ ...request, url: new URL(request.url.pathname + request.url.search, server.url) });
    const text = await searchWeb(
      'чай 2019',
      { provider, key: 'the-key' },
      { web, count: 2, signal: new AbortController().signal },
    ).catch(String);
    return { text, requests: server.requests };
  }

  test('numbers the distinct hits, after one retry', async () => {
    const results = ['a', 'a', 'b', 'c'].map((name) => ({
      title: name,
      url: `u/${name}`,
      content: `on ${name}`,
    }));
    const { text, requests } = await search('tavily', 503, { answer: 'Green', results });
    expect(text).toBe('Answer: Green\n\n[1] a\nu/a\non a\n\n[2] b\nu/b\non b');
    expect(JSON.parse(requests[1]!.body).query).toBe('чай 2019');
  });

  test.each([
    ['serper', { organic: [{ title: 't', link: 'u', snippet: 's' }] }],
    ['exa', { results: [{ title: 't', url: 'u', text: 's' }] }],
    ['brave', { web: { results: [{ title: 't', url: 'u', description: 's' }] } }],
  ] as const)('reads the reply of %s', async (provider, reply) => {
    expect((await search(provider, reply)).text).toBe('[1] t\nu\ns');
  });

  test('says when there is no hit, and keeps the key out of a failure', async () => {
    expect((await search('brave', {})).text).toBe('No web results found for: чай 2019');
    const { text, requests } = await search('exa', 401);
    expect([text.includes('HTTP 401'), text.includes('the-key'), requests.length]).toEqual([true, false, 1]);
  });

  test('quotes why a query was refused, without the key', async () => {
    expect((await search('tavily', 400)).text).toContain('HTTP 400. It said: ••• is wrong');
  });

  test('goes through the SearXNG server that the user names, which no other tool may reach', async () => {
    const server = await serve(({ url }, response) => {
      const results = [{ title: 't', url: 'u', content: 's' }];
      if (url!.includes('q=tea')) response.writeHead(403).end();
      else response.end(JSON.stringify({ answers: [{ answer: 'Green' }], results }));
    });
    const app = testApp();
    const chain = inLine(
      callTool('web_search', { query: 'чай & кофе' }),
      callTool('web_search', { query: 'tea' }),
      step('tool', { tool_name: 'fetch_url', input_mapping: { url: '$outer_context' } }),
    );
    changeToolSettings(app, { searchProvider: 'searxng' });
    expect((await checkOutside(chain, { app, trust: true })).codes).toEqual(['search-address-absent']);
    expect(() => changeToolSettings(app, { searchAddress: 'localhost' })).toThrow('http://');
    changeToolSettings(app, { searchAddress: `${server.url}/searx/search?q=old` });

    const { results } = await runOutside(chain, { app, run: { input: server.url } });
    expect(results[0]).toBe('Answer: Green\n\n[1] t\nu\ns');
    expect(results[1]).toContain('search.formats');
    expect(results[2]).toMatch(/^failed: .*127\.0\.0\.1/);
    expect(server.requests.map(({ url }) => url)).toEqual([
      `/searx/search?format=json&q=${encodeURIComponent('чай & кофе')}`,
      '/searx/search?format=json&q=tea',
    ]);
  });
});

describe.skipIf(!hasPython)('run_python', () => {
  test('without a sandbox, runs in an empty folder and reports any exit status', async () => {
    const app = testApp();
    changeToolSettings(app, { unsandboxedPython: true });
    const code =
      'import os, sys\nprint(os.listdir())\nprint("ошибка", file=sys.stderr)\nprint(3)\nsys.exit(4)';
    const { results } = await runOutside(
      inLine(callTool('run_python', { code }), callTool('run_python', { code: '1 / 0' })),
      { app },
    );
    expect(results).toEqual([
      '[exit 4]\n[]\nошибка\n3',
      expect.stringMatching(/^\[exit 1\]\nTraceback[^]*ZeroDivisionError/),
    ]);
  });

  test.skipIf(onWindows)('asks Docker for a bare container, and removes it after a timeout', async () => {
    const folder = tempFolder({
      docker: `#!/bin/sh\necho "$@" >> "$0.log"\ncase "$1" in rm|image) exit;; esac\nwhile [ "$1" != python ]; do shift; done\nshift\nexec python3 "$@"`,
    });
    chmodSync(join(folder, 'docker'), 0o755);
    const app = testApp({ env: { PATH: `${folder}${delimiter}${process.env.PATH}` } });
    const { results } = await runOutside(
      inLine(
        callTool('run_python', { code: 'print(6 * 7)' }),
        callTool('run_python', { code: 'import time; time.sleep(600)' }, { timeout: 1 }),
      ),
      { app },
    );
    expect(results).toEqual(['[exit 0]\n42', expect.stringContaining('timed out')]);
    const log = () => readFileSync(join(folder, 'docker.log'), 'utf8');
    expect(log()).toMatch(/--cap-drop=ALL .*--cpus=2 --memory=1g --pids-limit=256 python:3.12-slim/);
    await expect.poll(log, { timeout: 20_000 }).toContain('rm --force reprise-');
  });
});
