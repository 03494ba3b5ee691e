import { describe, expect, it } from 'vitest';
import { importAll } from '../src/main/app/exchange/import/index.ts';
import { listStarters } from '../src/main/app/exchange/starters.ts';
import { preflight, type RunChoices } from '../src/main/app/preflight/index.ts';
import { finalAnswer } from '../src/main/log/answer.ts';
import { testApp } from './support/app.ts';
import { runToEnd, scriptedModel } from './support/runs.ts';
import type { Script } from './support/scripted-model.ts';

const starters = await listStarters();

async function open(id: string, script?: Script) {
  const model = await scriptedModel(script);
  const app = testApp({ env: model.env });
  const chain = (await importAll(app, { starters: [id] })).chains[0]!.id;
  async function answer(options: RunChoices = {}) {
    const { view } = await runToEnd(app, { chain, ...options });
    expect(view.status).toBe('succeeded');
    return finalAnswer(view);
  }
  return { app, chain, answer, prompts: () => model.requests.map(({ text }) => text) };
}

const ownContract = (text: string) => ({ files: [{ name: 'contract.docx', bytes: Buffer.from(text) }] });
const highlights = (answer: string) => Array.from(answer.matchAll(/\*\*(.+?)\*\*/gs), (match) => match[1]);

describe('the starter chains', () => {
  it('begin with one that needs no model, and include two in Russian', () => {
    expect(starters.map(({ needsModel }) => needsModel)).toEqual([false, true, true, true, true, true]);
    expect(starters.filter(({ language }) => language === 'ru')).toHaveLength(2);
  });

  it.each(starters)('$id has nothing to warn of in preflight', async ({ id, language }) => {
    const { app, chain } = await open(id);
    const report = await preflight(app, { chain }, { canAsk: true });
    expect(report.findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
    expect(report.language).toBe(language);
    expect(report.files.length).toBeGreaterThan(0);
  });
});

describe('Contract at a glance', () => {
  it('sorts the facts of its sample under headings', async () => {
    const { answer, prompts } = await open('contract-at-a-glance');
    const text = await answer();
    expect(text).toContain('## Dates\n\n- 1.1 The services start on **1 March 2027**.');
    expect(text).toContain('- 3.3 Invoices are due within **thirty (30) days** of receipt.');
    expect(highlights(text)).toHaveLength(14);
    expect(prompts()).toEqual([]);
  });

  it.each([
    [
      'Signed on March 3rd, 2026. Rent is USD 1,250.50, due within ten business\ndays. Call (212) 555-0142.',
      ['March 3rd, 2026', 'ten business\ndays', 'USD 1,250.50', '(212) 555-0142'],
    ],
    [
      'Договор действует до 31.12.2027. Цена 120 000 рублей. Оплата в течение 5 (пяти) рабочих дней. Пеня 0,1% в день.',
      ['31.12.2027', '5 (пяти) рабочих дней', '120 000 рублей', '0,1%'],
    ],
    ['Clause 4.2 may apply.', []],
  ])('reads another contract: %s', async (text, facts) => {
    const { answer } = await open('contract-at-a-glance');
    expect(highlights(await answer(ownContract(text)))).toEqual(facts);
  });

  it('reads a contract of 300 pages', async () => {
    const { answer } = await open('contract-at-a-glance');
    const clause =
      'The supplier shall keep the goods dry, and the buyer may inspect them at a time that suits both, ';
    const page = `${clause.repeat(30)}as agreed. The fee is USD 500.\n\n`;
    expect(highlights(await answer(ownContract(page.repeat(300))))).toHaveLength(300);
  });
});

describe('the starters that ask a model', () => {
  it.each([
    ['high', 'Prepare the negotiation'],
    ['low', 'Write the note for signing'],
  ])('Contract review follows a %s risk with "%s"', async (overall_risk, title) => {
    const { answer, prompts } = await open('contract-review', ({ index }) =>
      index === 0 ? JSON.stringify({ concerns: [], overall_risk }) : 'Advice',
    );
    expect(await answer()).toBe('Advice');
    expect(prompts()).toEqual([expect.stringContaining('$86,400'), expect.stringContaining(title)]);
  });

  it('Report summary joins three analyses of both files', async () => {
    const { answer, prompts } = await open('report-summary', ({ index }) => `Reply ${index}`);
    expect(await answer()).toBe('Reply 3');
    for (const part of ['Reply 0', 'Reply 1', 'Reply 2']) expect(prompts()[3]).toContain(part);
    for (const part of ['EUR 4.62 million', '1960000'])
      expect(prompts().map((text) => text.includes(part))).toEqual([true, true, true, false]);
  });

  it.each([
    ['OK.', 'Reply 1'],
    ['OK, but shorter', 'Reply 2'],
  ])('Customer reply, signed off with "%s", ends with %s', async (signOff, expected) => {
    const { answer } = await open('reply-with-sign-off', ({ index }) => `Reply ${index}`);
    expect(await answer({ answers: [signOff] })).toBe(expected);
  });

  it('the minutes are built from the assignments and the decisions in the transcript', async () => {
    const assignments = [{ task: 'Сверить остатки', owner: 'Склад', due: '26 февраля' }];
    const { answer, prompts } = await open('meeting-minutes-ru', ({ body }) =>
      body.response_format ? JSON.stringify({ assignments }) : 'Протокол',
    );
    expect(await answer()).toBe('Протокол');
    expect(prompts().map((text) => text.includes('Переносим запуск'))).toEqual([true, true, false]);
    expect(prompts()[2]).toContain('Сверить остатки');
  });

  it('every speaker in the debate sees the memo and the costs', async () => {
    const { answer, prompts } = await open('decision-debate-ru', ({ index }) => `Довод ${index}`);
    expect(await answer()).toBe('Довод 5');
    expect(prompts().filter((text) => text.includes('шесть курьеров') && text.includes('775000'))).toEqual(
      prompts().slice(0, 5),
    );
  });
});
