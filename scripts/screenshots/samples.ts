// What the pictures show in each language, and the stand-in model that reads the sample leases.
import assert from 'node:assert/strict';
import { Document, Packer, Paragraph } from 'docx';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pdfOf, print } from '../../test/support/pdf.ts';

export const samples = {
  en: {
    locale: 'en-GB',
    example: 'lease',
    rent: 'EUR 18,450',
    chain: 'Leases',
    task: 'Find the terms of the lease',
    step: 'Take out the terms',
    fields: ['tenant', 'monthly_rent', 'ends_on'],
    rentHint: 'without VAT',
    worseInstruction: 'Round the amounts.',
    folder: 'Leases',
    longFile: 'master-lease.pdf',
    tenants: ['Ostrel', 'Brindle', 'Corvane', 'Dunmarsh', 'Elswick', 'Farrow', 'Glenvar', 'Halcott', 'Ivers'],
    leaseName: 'lease',
    company: (name: string) => `${name} Ltd`,
    lease: (tenant: string, rent: number, end: string) =>
      `The tenant is ${tenant}. The monthly rent is EUR ${rent}. The lease ends on ${end}.`,
    rentScale: 50,
  },
  ru: {
    locale: 'ru-RU',
    example: 'аренда',
    rent: '984 500',
    chain: 'Договоры аренды',
    task: 'Найди условия аренды',
    step: 'Выписать условия',
    fields: ['арендатор', 'плата_в_месяц', 'действует_до'],
    rentHint: 'без НДС',
    worseInstruction: 'Округляй суммы.',
    folder: 'Договоры',
    longFile: 'рамочный-договор.pdf',
    tenants: ['Острель', 'Бриндл', 'Корван', 'Дунмар', 'Элсвик', 'Фарро', 'Гленвар', 'Халкот', 'Иверс'],
    leaseName: 'договор',
    company: (name: string) => `ООО «${name}»`,
    lease: (tenant: string, rent: number, end: string) =>
      `Арендатор: ${tenant}. Арендная плата составляет ${rent} рублей. Договор действует до ${end}.`,
    rentScale: 2500,
  },
} as const;

export type Sample = (typeof samples)[keyof typeof samples];

export const leaseFile = (sample: Sample, number: number): string => `${sample.leaseName}-${number}.docx`;

const leasesOf = (sample: Sample) =>
  sample.tenants.map((name, index) => ({
    file: leaseFile(sample, index + 1),
    tenant: sample.company(name),
    rent: (211 + ((index * 137) % 300)) * sample.rentScale,
    end: `${2028 + (index % 3)}-${['03-31', '06-30', '09-30', '12-31'][index % 4]}`,
  }));

export async function writeLeases(folder: string, sample: Sample): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const { file, tenant, rent, end } of leasesOf(sample)) {
    const children = [new Paragraph(sample.lease(tenant, rent, end))];
    await writeFile(join(folder, file), await Packer.toBuffer(new Document({ sections: [{ children }] })));
  }
}

/** The row whose rent the stand-in gets wrong, so that the table has something to mark. */
export const misreadRow = 3;

export function readLease(sample: Sample, prompt: string): string {
  const leases = leasesOf(sample);
  const row = leases.findIndex(({ tenant }) => prompt.includes(tenant));
  const lease = leases[row];
  assert(lease, 'The prompt holds none of the leases');
  const { tenant, rent, end } = lease;
  const rounds = prompt.includes(sample.worseInstruction) && row < 2;
  const given = rounds ? Number(rent.toPrecision(1)) : rent;
  const values = [tenant, row === misreadRow ? rent * 12 : given, end];
  return JSON.stringify(Object.fromEntries(sample.fields.map((name, index) => [name, values[index]])));
}

export function longDocument(): Buffer {
  const clause = 'The tenant keeps the premises in good order and allows the landlord to inspect them.';
  const draws = Array.from({ length: 22 }, (_, line) => print(10, 20 + 12 * line, clause)).join('');
  return pdfOf(Array.from({ length: 190 }, () => ({ draws })));
}
