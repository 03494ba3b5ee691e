import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Stack } from '../components/layout.tsx';
import { useFormat } from '../lib/format.ts';
import { asText, fieldsOf, type PassProps } from '../screens/run/step/props.ts';
import { ReadableValue } from '../screens/run/step/readable.tsx';
import { DataResult } from './data-result.tsx';

export function WaitResult(props: PassProps): ReactNode {
  const { t } = useTranslation('flow');
  const format = useFormat();
  const { trigger, name, timestamp, payload = null } = fieldsOf(props.execution);
  const moment = Date.parse(asText(timestamp));
  if (trigger === 'after') return <p>{t('wait.timePassed')}</p>;
  if (!Number.isNaN(moment)) return <p>{t('wait.momentCame', { time: format.dateTime(moment) })}</p>;
  if (trigger !== 'event') return <DataResult {...props} />;
  return (
    <Stack>
      <p>{t('wait.eventCame', { name: asText(name) })}</p>
      {payload !== null && <ReadableValue value={payload} />}
    </Stack>
  );
}
