import { useTranslation } from 'react-i18next';
import { checkerPurpose } from '../../../../main/log/rows.ts';
import type { Effect } from '../../../../main/log/run-view.ts';

const plain = ['answer', 'repair', 'route', 'judge'] as const;
const numbered = ['review', 'rewrite', 'sample', 'round', 'turn'] as const;

/** Gives what a call was for, in the user's language. */
export function useCallNames(): (effect: Effect) => string {
  const { t } = useTranslation('runs');

  function nameOf(purpose: string): string {
    if (purpose.startsWith(checkerPurpose))
      return t('purpose.checker', { name: purpose.slice(checkerPurpose.length) });
    if (purpose === 'rewrite') return t('purpose.rewriting');
    const [, word, number = '', rest] = /^(\w+)(?: (\d+))?(?:: (.*))?$/s.exec(purpose) ?? [];
    const known = (number ? numbered : plain).find((one) => one === word);
    if (!known) return purpose;
    const name = t(`purpose.${known}`, { number });
    if (rest === undefined || (known === 'sample' && rest === 'answer')) return name;
    return `${name} · ${known === 'round' ? rest : nameOf(rest)}`;
  }

  return ({ call }) =>
    call.kind === 'model' ? nameOf(call.purpose) : t(`call.${call.kind}`, { name: call.name });
}
