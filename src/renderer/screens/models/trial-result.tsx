import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Outputs } from '../../api/client.ts';
import { Callout } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';

export type ModelFacts = Outputs['models']['list'][number];

/** Gives a model's window and price in one line. What is unknown is said to be so. */
export function useFactsText(): (facts: ModelFacts) => string {
  const { t } = useTranslation('settings');
  const format = useFormat();
  return ({ window, price, priceDate }) =>
    [
      window === null ? t('facts.windowUnknown') : t('facts.windowIs', { tokens: format.compact(window) }),
      price === null
        ? t('facts.priceUnknown')
        : t('facts.priceIs', { input: format.dollars(price.input), output: format.dollars(price.output) }),
      ...(priceDate ? [t('facts.priceDate', { date: format.date(`${priceDate}T12:00`) })] : []),
    ].join(' · ');
}

export function TrialResult({ trial }: { trial: Outputs['models']['test'] }): ReactNode {
  const { t } = useTranslation('settings');
  const format = useFormat();
  const factsText = useFactsText();
  if (!trial.ok) {
    return (
      <Callout tone="danger" title={t('models.testFailed')}>
        {format.message(trial.message)}
      </Callout>
    );
  }
  return (
    <output>
      <Callout
        tone="success"
        title={t('models.testPassed', { model: trial.model.id, time: format.duration(trial.milliseconds) })}
      >
        {factsText(trial.model)}
      </Callout>
    </output>
  );
}
