import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, type PassProps } from '../screens/run/step/props.ts';
import { ReadableValue } from '../screens/run/step/readable.tsx';
import { DataResult } from './data-result.tsx';

export function MemoryResult(props: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { execution } = props;
  if (execution.outcome?.role !== 'bookkeeping') return <DataResult {...props} />;
  const { namespace, key, value, appended, existed } = fieldsOf(execution);
  if (key === undefined) return <DataResult {...props} />;
  const address = `${asText(namespace)}.${asText(key)}`;
  if (existed !== undefined) return <p>{t(existed ? 'memory.deleted' : 'memory.absent', { address })}</p>;
  return (
    <Labelled label={t(appended === undefined ? 'memory.written' : 'memory.appended', { address })}>
      <ReadableValue value={appended ?? value ?? null} />
    </Labelled>
  );
}
