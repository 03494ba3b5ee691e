import { expect, it } from 'vitest';
import { listChains } from '../../src/main/app/chains/index.ts';
import { listRuns } from '../../src/main/app/history/list.ts';
import { testApp } from '../support/app.ts';
import { addChain, addRun } from '../support/library.ts';

const forms = [
  ['претензии', 'претензию', 'претензия', 'претензиями'],
  ['поставок', 'поставки', 'поставке'],
  ['договор', 'договоров', 'договору'],
  ['счёт', 'счета', 'счетов'],
  ['годовой', 'годовых', 'годовая'],
  ['интернет-магазин', 'интернет-магазину'],
  ['penalty', 'penalties'],
  ['lease', 'leases', 'leasing'],
  ['terminate', 'termination', 'terminated'],
  ['tax', 'taxes'],
];

it('finds chains and runs by any form of a word, and by no other word', async () => {
  const app = testApp();
  for (const word of [...forms.flat(), 'penal', 'least', 'претендент', 'поставщик']) {
    await addChain(app, word);
    addRun(app, { chainName: word });
  }
  for (const group of forms) {
    for (const search of group) {
      expect(
        listChains(app, { search })
          .map(({ name }) => name)
          .sort(),
        search,
      ).toEqual(group.toSorted());
      expect(
        listRuns(app, { search })
          .runs.map((run) => run.chainName)
          .sort(),
      ).toEqual(group.toSorted());
    }
  }
});

it('still wants every word, and puts a match in the name first', async () => {
  const app = testApp();
  await addChain(app, 'Ответ на претензию', { description: 'penalties' });
  await addChain(app, 'Иск', { description: 'по претензиям' });
  const found = (search: string) => listChains(app, { search }).map(({ name }) => name);
  expect(found('Претензии')).toEqual(['Ответ на претензию', 'Иск']);
  expect(found('претензии penalty')).toEqual(['Ответ на претензию']);
});
