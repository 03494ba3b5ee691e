import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { liveRunCount, loadRun } from '../../../src/main/app/runs/index.ts';
import { watchRun } from '../../../src/main/app/runs/watch.ts';
import { mostEventsInRow, writeEvents } from '../../../src/main/library/runs/contents.ts';
import { finalAnswer } from '../../../src/main/log/answer.ts';
import { textOf } from '../../../src/main/log/chat.ts';
import { applyEvent } from '../../../src/main/log/reducer.ts';
import { emptyView } from '../../../src/main/log/run-view.ts';
import { clientOf, testApp } from '../../support/app.ts';
import { appWithChain, inLine, llmStep, runToEnd, started, typedStep } from '../../support/runs.ts';
import { stall } from '../../support/scripted-model.ts';

const eventually = (check: () => unknown) => vi.waitFor(check, 20_000);

/** Folds a run's stream as the window does. */
function watch(...[app, id]: Parameters<typeof watchRun>) {
  const seen = { view: emptyView(), status: '' };
  async function follow() {
    for await (const { events, status } of watchRun(app, id)) {
      for (const event of events) applyEvent(seen.view, event);
      seen.status = status;
    }
  }
  return { seen, done: follow() };
}

test('one click stops for a new warning once, and always for a blocker', async () => {
  const { app, chain, folder, model } = await appWithChain([llmStep(1, 'Read')], {
    files: { 'a.txt': 'One' },
  });
  const client = await clientOf(app);
  const click = (seen?: string[], more = {}): Promise<any> =>
    client.runs.start({ request: { chain, ...more }, seen });
  expect(await click()).toMatchObject({ started: true });

  writeFileSync(join(folder, 'a.txt'), 'Two');
  const { report } = await click();
  expect(report).toMatchObject({ ok: true, findings: [{ code: 'file-changed', seen: false }] });
  const shown = [report.findings[0].key];
  writeFileSync(join(folder, 'a.txt'), 'Six');
  expect(await click(shown)).toMatchObject({ started: false });
  writeFileSync(join(folder, 'a.txt'), 'Two');
  expect(await click(shown)).toMatchObject({ started: true });

  writeFileSync(join(folder, 'empty.txt'), '');
  const withEmpty = { files: [{ path: join(folder, 'empty.txt') }] };
  await click([(await click([], withEmpty)).report.findings[0].key], withEmpty);
  expect(await click([], withEmpty)).toMatchObject({ started: true });

  rmSync(join(folder, 'a.txt'));
  const blocked = await click();
  expect(await click([blocked.report.findings[0].key])).toMatchObject({
    started: false,
    report: { ok: false },
  });
  await eventually(() => expect(liveRunCount(app)).toBe(0));
  expect(model.requests).toHaveLength(4);
});

test('a run uses the bytes that its preflight read', async () => {
  const { app, chain, folder, model } = await appWithChain([llmStep(1, 'Read')], {
    files: { 'a.txt': 'Checked' },
  });
  function confirm() {
    writeFileSync(join(folder, 'a.txt'), 'Swapped');
    return true;
  }
  await runToEnd(app, { chain }, { confirm });
  expect(model.requests[0]!.text).toContain('Checked');
});

test('a watcher that comes late gets what has streamed, and another process gets the steps', async () => {
  const rest = Promise.withResolvers<string>();
  async function* stream() {
    yield 'The first half of the reply, which is long enough to be shown. ';
    yield await rest.promise;
  }
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], {
    script: () => ({ stream: stream() }),
  });
  const { id } = await started(app, { chain });
  const hasStreamed = ({ seen }: ReturnType<typeof watch>) =>
    eventually(() => expect(seen.view.effects.get(1)?.streamed?.text).toMatch(/^The first half/));
  const early = watch(app, id);
  await hasStreamed(early);
  const late = watch(app, id);
  await hasStreamed(late);
  const otherApp = testApp({ home: app.home });
  const other = watch(otherApp, id);
  await eventually(() => expect(other.seen.status).toBe('running'));

  rest.resolve('The end.');
  await Promise.all([early.done, late.done, other.done]);
  const past = watch(app, id);
  await past.done;
  for (const { seen } of [early, late, other, past]) {
    expect(seen.status).toBe('succeeded');
    expect(finalAnswer(seen.view)).toMatch(/^The first half.* The end\.$/);
    expect(seen.view.effects.get(1)!.prompt).toBeUndefined();
  }
  const messages = await (await clientOf(app)).runs.prompt({ id, effect: 1 });
  expect(messages.map(({ content }) => textOf(content)).join('\n')).toBe(model.requests[0]!.text);
});

test('a question waits for a valid answer, and the feed tells of it', async () => {
  const { app, chain } = await appWithChain([
    typedStep(1, 'human_input', { prompt: 'Ship it?', min_length: 2 }),
  ]);
  const client = await clientOf(app);
  const feed = await client.runs.feed();
  expect((await feed.next()).value).toEqual({ live: 0, news: null });
  const { id, ended } = await started(app, { chain });
  expect((await feed.next()).value).toMatchObject({ live: 1, news: { type: 'started' } });
  expect((await feed.next()).value).toMatchObject({
    news: { type: 'question', question: { prompt: 'Ship it?' } },
  });
  expect((await client.runs.get({ id })).status).toBe('waiting');

  const requestId = (await client.runs.questions({ id }))[0]!.request_id;
  const respond = (value: string) => client.runs.respond({ id, requestId, value });
  await expect(respond('y')).rejects.toMatchObject({ data: { code: 'answer-wrong-length' } });
  await respond('yes');
  await expect(respond('no')).rejects.toMatchObject({ data: { code: 'question-not-open' } });
  expect((await ended).view.executions.get('1#1')!.outcome!.data).toMatchObject({
    value: 'yes',
    provenance: { source: 'app' },
  });
  expect((await feed.next()).value).toMatchObject({
    live: 0,
    news: { type: 'ended', run: { status: 'succeeded' } },
  });
  await feed.return(undefined);
});

test('a paused run starts nothing until it is continued', async () => {
  const first = Promise.withResolvers<string>();
  const { app, chain, model } = await appWithChain(inLine(llmStep(1, 'Read'), llmStep(2, 'Write')), {
    script: () => first.promise,
  });
  const client = await clientOf(app);
  const { id, ended } = await started(app, { chain });
  await eventually(() => expect(model.requests).toHaveLength(1));
  await client.runs.pause({ id });
  first.resolve('Done');
  await eventually(() => expect(loadRun(app, id).view.executions.get('1#1')!.status).toBe('succeeded'));
  expect(loadRun(app, id).summary.status).toBe('waiting');
  expect(model.requests).toHaveLength(1);
  await client.runs.continue({ id });
  expect((await ended).summary.status).toBe('succeeded');
});

test('a reader hears that it has caught up, though the last events filled a whole update', async () => {
  const { app, chain } = await appWithChain([llmStep(1, 'Read')]);
  const { summary } = await runToEnd(app, { chain });
  const { row, events } = loadRun(app, summary.id);
  const fullRow = Array.from({ length: mostEventsInRow }, () => events.at(-1)!);
  app.library.write(() => writeEvents(app.library, row.key, fullRow));

  const updates = await Array.fromAsync(watchRun(app, summary.id));
  expect(updates.flatMap((update) => update.events)).toHaveLength(events.length + mostEventsInRow);
  expect(updates.map(({ caughtUp }) => caughtUp)).toEqual([false, true]);
});

test('closing the app cancels its live runs, which can be resumed later', async () => {
  const { app, chain, model } = await appWithChain([llmStep(1, 'Read')], { script: stall });
  const runs = await Promise.all([started(app, { chain }), started(app, { chain })]);
  await eventually(() => expect(model.requests).toHaveLength(2));
  expect(liveRunCount(app)).toBe(2);
  await app.close();

  const reopened = testApp({ home: app.home, env: model.env });
  expect(runs.map(({ id }) => loadRun(reopened, id).summary.status)).toEqual(['cancelled', 'cancelled']);
  model.script = () => 'At last';
  expect((await runToEnd(reopened, { resume: runs[0].id })).answer).toBe('At last');
});
