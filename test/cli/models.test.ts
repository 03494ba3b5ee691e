import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '../support/app.ts';
import { reprise } from '../support/cli.ts';
import { startScriptedModel } from '../support/scripted-model.ts';

const steps = [1, 2, 3].map((number) => ({
  number,
  title: 'Ask',
  aim: 'Answer.',
  dependencies: number > 1 ? [number - 1] : [],
  llm_config: { model: 'hosted' },
}));

async function withEndpoint() {
  const model = await startScriptedModel();
  onTestFinished(() => model.close());
  const options = { home: tempFolder(), cwd: tempFolder({ 'chain.json': JSON.stringify({ steps }) }) };
  const run = (line: string) => reprise([...line.split(' '), '--json'], options);
  await run(`models add local --base-url ${model.url} --model scripted`);
  return { model, run };
}

test('a chain runs on a saved endpoint, with its model mapped and priced', { timeout: 60_000 }, async () => {
  const { model, run } = await withEndpoint();
  await run('models map chain.json hosted scripted');
  expect((await run('run chain.json --input Hi --max-cost 1')).code).toBe(2);

  await run('models set scripted --input-price 1 --output-price 2');
  expect((await run('run chain.json --input Hi --max-cost 1')).code).toBe(0);
  expect(model.requests.map(({ body }) => body.model)).toEqual(['scripted', 'scripted', 'scripted']);

  const { estimate } = (await run('preflight chain.json --input Hi')).json();
  expect(estimate.reply_tokens).toEqual({ least: 30, most: 30 });
  expect(estimate.cost.least).toBeGreaterThan(0);
});

test('the JSON of the set-up commands has its keys in snake case', { timeout: 60_000 }, async () => {
  const { run } = await withEndpoint();
  for (const line of [
    'models',
    'models set scripted --input-price 1 --output-price 2',
    'models list',
    'models test',
  ]) {
    const { code, stdout } = await run(line);
    expect([code, stdout.match(/"[a-z]+[A-Z]\w*":/g)]).toEqual([0, null]);
  }
});

test('doctor and the connection test fail once the server is gone', { timeout: 60_000 }, async () => {
  const { model, run } = await withEndpoint();
  expect([(await run('doctor')).code, (await run('models test')).code]).toEqual([0, 0]);

  await model.close();
  const doctor = await run('doctor');
  expect([doctor.code, (await run('models test')).code]).toEqual([1, 1]);
  expect(doctor.json().checks).toContainEqual(expect.objectContaining({ name: 'model', state: 'problem' }));
});
