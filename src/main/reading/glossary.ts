// What an analyst or a lawyer calls a thing is often not what the document calls it.

const incomeStatement = 'consolidated statements of income, statements of operations, statements of earnings';
const balanceSheet =
  'consolidated balance sheets, statement of financial position, total assets, total liabilities';
const cashFlows = 'consolidated statements of cash flows, operating activities, investing activities';
const fixedAssets = 'property plant and equipment';
const sales = 'total revenues, net sales';
const costOfSales = 'cost of sales, cost of revenues, cost of goods sold';

/** Each entry holds the wording to look for, and the statements in which it is usually printed. */
const glossary: [asked: RegExp, wording: string, ...statements: string[]][] = [
  [/income statement|statement of (income|operations)|\bp&l\b|profit (and|or) loss/, '', incomeStatement],
  [/balance sheet|financial position/, '', balanceSheet],
  [/cash ?flow/, 'net cash provided', cashFlows],
  [
    /\bcapex\b|capital (expenditure|spending)|\bfcf\b|free cash/,
    `purchases of ${fixedAssets}, capital expenditures`,
    cashFlows,
  ],
  [/capital.intens/, `${fixedAssets}, ${sales}`, balanceSheet, cashFlows, incomeStatement],
  [/\bpp&?n?e\b|fixed asset/, fixedAssets, balanceSheet],
  [/\bcogs\b|cost of goods/, costOfSales, incomeStatement],
  [/gross (margin|profit)/, `gross profit, ${costOfSales}, ${sales}`, incomeStatement],
  [/operating (margin|profit|income)|\bebit/, 'operating income, income from operations', incomeStatement],
  [/\bebitda|\bd&a\b/, 'depreciation and amortization', cashFlows],
  [
    /net (profit|margin|income)|bottom.?line|\bro[ae]\b|return on|payout|retention ratio/,
    'net income, net earnings',
    incomeStatement,
  ],
  [/\bro[ae]\b|return on|turnover|debt.to|leverage|book value/, 'equity', balanceSheet],
  [/revenue|top.?line|turnover/, sales, incomeStatement],
  [
    /(quick|current|cash) ratio|working capital|acid.test/,
    'total current assets, total current liabilities',
    balanceSheet,
  ],
  [
    /\bdpo\b|days payable|conversion cycle/,
    `accounts payable, ${costOfSales}`,
    balanceSheet,
    incomeStatement,
  ],
  [/\bdso\b|days sales|\ba\/?r\b|receivables/, 'accounts receivable', balanceSheet],
  [/\bdio\b|days inventory|inventory turnover/, `inventories, ${costOfSales}`, balanceSheet, incomeStatement],
  [/(interest|debt) cover/, 'interest expense', incomeStatement],
  [/tax rate/, 'provision for income taxes, income before income taxes', incomeStatement],
  [/dividend|payout/, 'dividends paid', cashFlows],
  [/\beps\b/, 'earnings per share', incomeStatement],
  [/\bsg&a\b|\bopex\b/, 'selling general and administrative, operating expenses', incomeStatement],
  [/\br&d\b/, 'research and development'],
  [/\bm&a\b|acquisition|takeover/, 'acquisitions, acquired, business combinations, divestitures'],
  [/buy.?back/, 'share repurchases, treasury stock'],
  [/\bdebt\b/, 'borrowings, long-term debt'],
  [/lawsuit|litigation|\blegal\b/, 'legal proceedings, litigation, lawsuits'],
  [/headcount|\bstaff\b|workforce/, 'employees'],
  [/geograph/, 'geographic regions, countries, international'],
  [/\bfx\b|forex/, 'foreign currency exchange'],
  [/\bceo\b/, 'chief executive officer'],
  [/\bcfo\b/, 'chief financial officer'],
  [
    /капзатрат|капвложен|капекс|капитальн\S+ (затрат|вложен)/,
    'приобретение основных средств, капитальные вложения',
  ],
  [
    /\bp&l\b|опиу|рентабельн|маржа|маржи/,
    'прибыль, выручка, себестоимость',
    'отчет о финансовых результатах',
  ],
  [/ддс|денежн\S+ поток/, '', 'отчет о движении денежных средств'],
  [/ликвидност|оборотн\S+ капитал/, 'оборотные активы, краткосрочные обязательства', 'бухгалтерский баланс'],
  [/дебиторк/, 'дебиторская задолженность'],
  [/кредиторк/, 'кредиторская задолженность'],
  [/долг(?!о[^вм])/, 'кредиты и займы, заемные средства'],
  [/штраф|неустойк|пен[яи](?![а-я])/, 'неустойка, штраф, пени'],
  [/расторж|расторг/, 'расторжение, расторгнуть, односторонний отказ'],
  [/форс.мажор/, 'обстоятельства непреодолимой силы'],
];

/** Phrases in which a document may word what this text speaks of, and those of the statements that would hold it. */
export function otherWordings(text: string): { wordings: string[]; statements: string[] } {
  const lowered = text.toLowerCase();
  const entries = glossary.filter(([asked]) => asked.test(lowered));
  return {
    wordings: entries.flatMap(([, wording]) => wording.split(', ')),
    statements: entries.flatMap(([, , ...statements]) => statements.flatMap((titles) => titles.split(', '))),
  };
}
