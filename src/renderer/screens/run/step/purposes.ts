import { useTranslation } from 'react-i18next';
import { purposeOfCall } from '../../../../main/log/events.ts';
import type { Effect } from '../../../../main/log/run-view.ts';
import { useFormat } from '../../../lib/format.ts';

/** Gives what a call was for, in the user's language. */
export function useCallNames(): (effect: Effect) => string {
  const { t } = useTranslation('runs');

  const format = useFormat();
  return ({ call }) =>
    call.kind === 'model' ? format.message(purposeOfCall(call)) : t(`call.${call.kind}`, { name: call.name });
}
