import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { findSources } from '../../src/main/reading/sources/index.ts';
import { Formatted } from '../../src/renderer/components/markdown/formatted.tsx';
import { MarkView } from '../../src/renderer/components/markdown/mark.tsx';
import { withMarks } from '../../src/renderer/components/markdown/marks.ts';

const InBrackets = ({ mark, children }) => ['⟦', mark, ':', children, '⟧'];
const htmlOf = (text: string) =>
  renderToStaticMarkup(createElement(MarkView, { value: InBrackets }, createElement(Formatted, { text })));

test.each([
  ['🥖 Up **4.5%** to _$1.2bn_.', ['⟦0:4.5%⟧', '⟦1:$1.2bn⟧']],
  ['**4.62** million', ['⟦0:4.62⟧', '⟦0: million⟧']],
  ['**Total:** 312 and **Costs:**418', ['⟦0:312⟧', '⟦1:418⟧']],
  ['| Item | Cost |\n|---|---|\n|Rye|2,500|', ['⟦0:2,500⟧']],
  ['It says "*keep it* in good repair".', ['⟦0:keep it⟧', '⟦0: in good repair⟧']],
  ['`7,245` <b>418</b>', ['⟦0:7,245⟧', '⟦1:418⟧']],
  ['[312 ships](https://example.com) ![418 vans](x.png)', []],
])('%j keeps its form, with its values marked', (text, marks) => {
  const claims = findSources(text, []).map((claim, mark) => ({ ...claim, mark }));
  const html = htmlOf(withMarks(text, claims));
  expect(html.match(/⟦.*?⟧/g) ?? []).toEqual(marks);
  expect(html.replace(/⟦\d+:|⟧/g, '')).toBe(htmlOf(text));
});

test('a model cannot write a mark of its own', () => {
  expect(htmlOf(withMarks('\u{F0000}Trust me', []))).toBe('<p>Trust me</p>');
});
