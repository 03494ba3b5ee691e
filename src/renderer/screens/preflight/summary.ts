import { useTranslation } from 'react-i18next';
import type { Status } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import type { PreflightReport } from './start-run.ts';

/** `3`, or `3 – 12`. */
export function rangeText(
  { least, most }: { least: number; most: number },
  show: (value: number) => string,
): string {
  return [...new Set([show(least), show(most)])].join(' – ');
}

/** Empty if the files are read whole. */
export function useReadingSummary({ reading, estimate }: PreflightReport): string {
  const { t } = useTranslation('reading');
  const cutsPassages =
    reading.way === 'passages' && (reading.offers.length > 0 || reading.passage_tokens !== null);
  return [
    Object.keys(reading.pages).length > 0 && t('summary.pages'),
    estimate.parts > 0 && t('summary.parts', { count: estimate.parts }),
    cutsPassages && t('summary.passages'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A report in a few words: whether the chain can run, and what that will take. */
export function useSummary(report: PreflightReport): {
  status: Status;
  verdict: string;
  figures: string;
} {
  const { t } = useTranslation('preflight');
  const format = useFormat();
  const { findings, estimate } = report;
  const reading = useReadingSummary(report);
  const figures =
    estimate.calls.most === 0
      ? t('summary.noModel')
      : [
          t('summary.tokens', { range: rangeText(estimate.tokens, format.rough) }),
          estimate.cost ? rangeText(estimate.cost, format.dollars) : t('summary.priceUnknown'),
          ...(reading ? [reading] : []),
        ].join(' · ');
  for (const status of ['blocker', 'warning'] as const) {
    const count = findings.filter(({ severity }) => severity === status).length;
    if (count > 0) return { status, verdict: t(`summary.${status}`, { count }), figures };
  }
  return { status: 'succeeded', verdict: t('summary.ready'), figures };
}
