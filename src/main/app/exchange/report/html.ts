import MarkdownIt from 'markdown-it';
import type { Language } from '../../../messages/wording.ts';
import type { LoadedRun } from '../../history/load.ts';
import { reportOf, type Passage, type RunReport, type StepReport } from './content.ts';
import { styles } from './styles.ts';

const markdown = new MarkdownIt({ html: false, breaks: true });
const escape = (text: string): string => markdown.utils.escapeHtml(text);

const address = (url: unknown): string => ` <span class="address">(${escape(String(url))})</span>`;

// A link or a picture becomes its words and its address as text, so the file refers to nothing outside itself.
const { rules } = markdown.renderer;
rules.image = (tokens, at) => escape(tokens[at]?.content ?? '') + address(tokens[at]?.attrGet('src'));
rules.link_open = () => '';
rules.link_close = (tokens, at) => {
  let start = at;
  while (start > 0 && tokens[start]?.type !== 'link_open') start -= 1;
  return tokens[start]?.markup === 'autolink' ? '' : address(tokens[start]?.attrGet('href'));
};
// A model's headings rank below the report's own.
rules.heading_open = rules.heading_close = (tokens, at) => {
  const { tag = 'h1', nesting = 1 } = tokens[at] ?? {};
  return `<${nesting < 0 ? '/' : ''}h${Math.min(6, Number(tag.slice(1)) + 3)}>`;
};

const passageHtml = ({ text, isData }: Passage): string =>
  isData ? `<pre>${escape(text)}</pre>` : markdown.render(text);
const paragraph = (style: string, text: string | undefined): string =>
  text ? `<p class="${style}">${escape(text)}</p>` : '';
const remarksHtml = (remarks: string[]): string =>
  remarks.map((remark) => paragraph('remark', remark)).join('');
const section = (heading: string, html: string): string =>
  html && `<section><h2>${heading}</h2>\n${html}</section>\n`;

function stepHtml(step: StepReport): string {
  return `<article class="step">
<h3><span class="number">${escape(step.number)}.</span> ${escape(step.title)}</h3>
<p class="details"><span class="${step.status}">${step.statusText}</span> · ${escape(step.details.join(' · '))}</p>
${paragraph('error written', step.error)}${step.result ? passageHtml(step.result) : ''}${remarksHtml(step.remarks)}
${step.nested.map(stepHtml).join('')}</article>\n`;
}

function sectionsHtml({ words, note, task, files, problem, answer, remarks, steps }: RunReport): string {
  const fileItems = files
    .map(({ name, size }) => `<li>${escape(name)} <span class="size">${size}</span></li>`)
    .join('');
  const answerHtml = answer
    ? `<div class="answer">${passageHtml(answer)}</div>`
    : paragraph('details', words.noAnswer);
  return [
    section(words.note, paragraph('written', note)),
    section(words.task, paragraph('written', task.trim()) || paragraph('details', words.noTask)),
    section(words.files, fileItems && `<ul class="files">${fileItems}</ul>`),
    section(words.problem, paragraph('error written', problem)),
    section(words.answer, answerHtml + remarksHtml(remarks)),
    section(words.steps, steps.map(stepHtml).join('')),
  ].join('');
}

/** A run for a colleague to read: one file, with no script and no outside resource. */
export function htmlReport(run: LoadedRun, language: Language): string {
  const report = reportOf(run, language);
  const facts = report.facts.map(([label, value]) => `<div><dt>${label}</dt><dd>${escape(value)}</dd></div>`);
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(report.title)}</title>
<style>${styles}</style>
</head>
<body>
<main>
<h1>${escape(report.title)}</h1>
<dl>${facts.join('')}</dl>
${sectionsHtml(report)}<footer>${escape(report.footer)}</footer>
</main>
</body>
</html>
`;
}
