// Whether the files fit the model's window and, if not, the ways to read them.
import type { Estimate } from '../../engine/estimate/index.ts';
import type { FilePrompt } from '../../engine/estimate/request-totals.ts';
import { smallestPortion } from '../../engine/reading/room.ts';
import { withChosenPages, type RunInputs, type ShownFile } from '../../engine/run-inputs.ts';
import type { RunSettings } from '../../engine/run-settings.ts';
import type { ReadingWay } from '../../log/events.ts';
import { finding, type Finding } from '../../messages/findings/index.ts';
import { message } from '../../messages/index.ts';
import { pagesOf, writePageList } from '../../reading/pages.ts';

/** A way to read files that do not fit, and what the run would then come to. */
export interface ReadingOffer extends Pick<Estimate, 'calls' | 'cost' | 'parts'> {
  way: ReadingWay;
  /** Under `whole`: the file to choose pages of, and about how many of them fit. */
  pages?: { file: string; count: number };
}

export interface ReadingCheck {
  findings: Finding[];
  /** Empty if the files fit. */
  offers: ReadingOffer[];
}

interface FitRequest {
  inputs: RunInputs;
  estimate: Estimate;
  estimateWith: (settings: RunSettings) => Estimate;
  /** The name that the server knows a chain's model by. */
  actual: (model: string) => string;
}

const passes = ({ tokens, window }: Pick<FilePrompt, 'tokens' | 'window'>, end: 'least' | 'most'): boolean =>
  tokens[end] >= (window ?? Infinity);

const canRun = ({ largestPrompt, filePrompts }: Estimate): boolean =>
  !(largestPrompt && passes(largestPrompt, 'least')) && filePrompts.every(({ hasRoom }) => hasRoom);

/** The longest file that has pages, cut down until all fit. */
function pagesThatFit(
  prompt: FilePrompt,
  files: readonly ShownFile[],
): { file: ShownFile; count: number } | undefined {
  const shown = files.filter(({ name }) => prompt.files.includes(name));
  const [file] = shown
    .filter(({ pageCount }) => pageCount > 0)
    .toSorted((a, b) => b.text.length - a.text.length);
  if (!file) return undefined;
  const own = (prompt.fileTokens * file.text.length) / shown.reduce((all, { text }) => all + text.length, 0);
  const count = Math.floor((pagesOf(file).length * (prompt.room - (prompt.fileTokens - own))) / own);
  return count > 0 ? { file, count } : undefined;
}

function offersFor(prompt: FilePrompt, { inputs, estimateWith }: FitRequest): ReadingOffer[] {
  const offer = (way: ReadingWay, settings?: RunSettings, pages?: ReadingOffer['pages']): ReadingOffer[] => {
    const estimate = estimateWith({ reading: way, ...settings });
    const { calls, cost, parts } = estimate;
    // The first pages stand for any, and may be longer than most.
    return pages || canRun(estimate) ? [{ way, calls, cost, parts, pages }] : [];
  };
  const offers = [...offer('parts'), ...offer('passages')];
  const fitting = pagesThatFit(prompt, withChosenPages(inputs));
  if (!fitting) return offers;
  const { file, count } = fitting;
  const pages = { ...inputs.pages, [file.name]: writePageList(pagesOf(file).slice(0, count)) };
  return [...offers, ...offer('whole', { pages }, { file: file.name, count })];
}

function tooLarge(
  prompt: FilePrompt,
  offers: readonly ReadingOffer[],
  { inputs, actual }: FitRequest,
): Finding {
  const { tokens, fileTokens } = prompt;
  const facts = { tokens: tokens.least, window: prompt.window ?? 0, model: actual(prompt.model) };
  const files = withChosenPages(inputs).filter(({ name }) => prompt.files.includes(name));
  const fitting = offers.find(({ pages }) => pages)?.pages;
  const file = files.find(({ name }) => name === fitting?.file);
  const excess =
    file && fitting
      ? message('excess-in-pages', {
          name: file.name,
          pages: pagesOf(file).length,
          fit: fitting.count,
          model: facts.model,
        })
      : message('excess-in-share', {
          names: prompt.files.join(', '),
          share: Math.max(1, Math.floor((100 * prompt.room) / fileTokens)),
          model: facts.model,
        });
  const params = { ...facts, excess };
  return finding('prompt-too-large', params);
}

function lacksWindow({ inputs, estimate, actual }: FitRequest): Finding[] {
  const { reading = 'whole', passageTokens } = inputs;
  if (reading === 'whole' || (reading === 'passages' && passageTokens)) return [];
  const models = new Set(
    estimate.filePrompts.filter(({ window }) => !window).map(({ model }) => actual(model)),
  );
  return [...models].map((model) => finding('window-unknown', { model: model || message('the-model') }));
}

function fitFinding(
  request: FitRequest,
  tightest: FilePrompt | undefined,
  offers: ReadingOffer[],
): Finding[] {
  const { estimate, actual, inputs } = request;
  const crowded = estimate.filePrompts.find(({ hasRoom }) => !hasRoom);
  if (crowded) {
    const params = { model: actual(crowded.model), window: crowded.window ?? 0 };
    return [{ ...finding('files-crowded-out', params), step: crowded.step }];
  }
  const { reading = 'whole' } = inputs;
  if (reading === 'whole' && tightest && passes(tightest, 'least') && offers.length > 0)
    return [{ ...tooLarge(tightest, offers, request), step: tightest.step }];

  const largest = estimate.largestPrompt;
  if (!largest?.window || !passes(largest, 'most')) return [];
  const end = passes(largest, 'least') ? 'least' : 'most';
  const params = { tokens: largest.tokens[end], window: largest.window, model: actual(largest.model) };
  return [
    { ...finding(end === 'least' ? 'prompt-too-large' : 'prompt-may-not-fit', params), step: largest.step },
  ];
}

export function checkReading(request: FitRequest): ReadingCheck {
  const { filePrompts } = request.estimate;
  const byExcess = filePrompts.toSorted((a, b) => b.fileTokens - b.room - (a.fileTokens - a.room));
  const tightest =
    byExcess.find((prompt) => passes(prompt, 'least')) ?? byExcess.find((prompt) => passes(prompt, 'most'));
  const offers = tightest && tightest.fileTokens > smallestPortion ? offersFor(tightest, request) : [];
  return { findings: [...lacksWindow(request), ...fitFinding(request, tightest, offers)], offers };
}
