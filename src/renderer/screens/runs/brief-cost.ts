import { useTranslation } from 'react-i18next';
import { useFormat } from '../../lib/format.ts';

interface Cost {
  duration?: number | null;
  tokens: number | null;
  cost: number | null;
}

/** Gives time, tokens and money in a few characters. What is not known is left out, never shown as zero. */
export function useBriefCost(): (cost: Cost) => string {
  const { t } = useTranslation('runs');
  const format = useFormat();
  return ({ duration = null, tokens, cost }) =>
    [
      duration !== null && format.duration(duration),
      tokens && t('list.tokens', { amount: format.compact(tokens) }),
      cost !== null && format.dollars(cost),
    ]
      .filter(Boolean)
      .join(' · ');
}
