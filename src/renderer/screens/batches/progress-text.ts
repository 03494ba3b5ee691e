import { useTranslation } from 'react-i18next';
import type { BatchSummary } from './use-batch.ts';

/** Such as “35 done · 5 need something”, or “12 of 40 done” while some have not had their turn. */
export function useProgressText(): (batch: BatchSummary) => string {
  const { t } = useTranslation('runs');
  return ({ counts: { all, succeeded, failed } }) =>
    [
      succeeded + failed < all
        ? t('batch.progress', { done: succeeded, all })
        : t('batch.done', { done: succeeded }),
      ...(failed > 0 ? [t('batch.inTrouble', { count: failed })] : []),
    ].join(' · ');
}
