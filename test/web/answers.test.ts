import { expect, test } from 'vitest';
import { saveChain } from '../../src/main/app/chains/index.ts';
import { onRunNews, startRun } from '../../src/main/app/runs/index.ts';
import { testApp } from '../support/app.ts';
import { testHost } from '../support/web.ts';

test("another program can list a run's question and answer it once", async () => {
  const app = testApp();
  const { origin, token } = await testHost(app);
  const step = {
    number: 1,
    title: 'Sign-off',
    step_type: 'human_input',
    step_config: { prompt: 'Send it?', max_length: 3 },
  };
  const chain = await saveChain(app, { document: { format_version: 9, steps: [step] } });
  const asked = new Promise((resolve) => onRunNews(app, (news) => news.type === 'question' && resolve(news)));
  const run: any = await startRun(app, { chain: chain.id, input: 'A letter' });
  await asked;

  const headers = { authorization: `Bearer ${token}` };
  const list = (id: string, given = headers) =>
    fetch(`${origin}/api/runs/${id}/questions`, { headers: given });
  const post = async (body: unknown) =>
    (
      await fetch(`${origin}/api/runs/${run.id}/answers`, {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
      })
    ).status;

  expect((await list(run.id, { authorization: 'Bearer wrong' })).status).toBe(401);
  expect((await list('no-such-run')).status).toBe(404);
  const [question] = await (await list(run.id)).json();
  expect(question).toMatchObject({
    step_number: 1,
    step_title: 'Sign-off',
    prompt: 'Send it?',
    max_length: 3,
    sensitive: false,
    deadline: null,
  });

  const { request_id } = question;
  expect(await post({ request_id })).toBe(422);
  expect(await post({ request_id, value: 'far too long' })).toBe(422);
  expect(await post({ request_id: 'another', value: 'yes' })).toBe(404);
  expect(await post({ request_id, value: 'yes', actor_id: 'desk-7' })).toBe(200);
  expect(await post({ request_id, value: 'no' })).toBe(404);

  const { view } = await run.ended;
  expect(view.executions.get('1#1').outcome.data).toMatchObject({
    value: 'yes',
    actor_id: 'desk-7',
    provenance: { source: 'api' },
  });
});
