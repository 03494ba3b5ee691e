import MarkdownIt from 'markdown-it';
import type { Language } from '../../../messages/wording.ts';
import type { LoadedRun } from '../../history/load.ts';
import { reportOf, type Passage, type StepReport } from './content.ts';

const parser = new MarkdownIt();

/** A name or a message, on one line and with no markup. An underscore inside a word has no effect. */
function plain(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<>~]|&(?=#?\w+;)|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&');
}

function fenced(text: string): string {
  const longestRun = text.match(/`+/g)?.reduce((longest, run) => Math.max(longest, run.length), 2) ?? 2;
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

/** Tags, pictures, link definitions and links that are not to the web. Viewers disagree on these, so any trace counts. */
const activeMarkup = /<[a-z/!?]|!\[|\]:|\]\((?!https?:\/\/)/i;

/** An open code fence would swallow what follows, and so turn the next fenced text loose. */
const leavesBlockOpen = (text: string): boolean => parser.parse(`${text}\n\n---`, {}).at(-1)?.type !== 'hr';

/** Harmless Markdown stays as written. Anything else goes, whole, into a code block. */
function passageText({ text, isData }: Passage): string {
  return isData || activeMarkup.test(text) || leavesBlockOpen(text) ? fenced(text) : text.trimEnd();
}

const prose = (text: string): string => passageText({ text, isData: false });
const remarkText = (text: string): string => `> ${plain(text)}`;

function stepBlocks(step: StepReport, level: number): string[] {
  return [
    `${'#'.repeat(Math.min(level, 6))} ${step.number}. ${plain(step.title)}`,
    `*${plain([step.statusText, ...step.details].join(' · ')).trim()}*`,
    ...(step.error ? [fenced(step.error)] : []),
    ...(step.result ? [passageText(step.result)] : []),
    ...step.remarks.map(remarkText),
    ...step.nested.flatMap((nested) => stepBlocks(nested, level + 1)),
  ];
}

const section = (heading: string, blocks: string[]): string[] =>
  blocks.length > 0 ? [`## ${heading}`, ...blocks] : [];
const list = (items: string[]): string[] =>
  items.length > 0 ? [items.map((item) => `- ${item}`).join('\n')] : [];

/** A run for a colleague to read. No viewer will run a script or load a picture from it. */
export function markdownReport(run: LoadedRun, language: Language): string {
  const { words, title, facts, note, task, files, problem, answer, remarks, steps, footer } = reportOf(
    run,
    language,
  );
  const blocks = [
    `# ${plain(title)}`,
    ...list(facts.map(([label, value]) => `**${label}:** ${plain(value)}`)),
    ...section(words.note, note ? [prose(note)] : []),
    ...section(words.task, [task.trim() ? prose(task) : words.noTask]),
    ...section(words.files, list(files.map(({ name, size }) => `${plain(name)} (${size})`))),
    ...section(words.problem, problem ? [fenced(problem)] : []),
    ...section(words.answer, [answer ? passageText(answer) : words.noAnswer, ...remarks.map(remarkText)]),
    ...section(
      words.steps,
      steps.flatMap((step) => stepBlocks(step, 3)),
    ),
    '---',
    plain(footer),
  ];
  return `${blocks.join('\n\n')}\n`;
}
