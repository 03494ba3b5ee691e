import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Muted, Stack } from '../components/layout.tsx';
import { dataOf, type PassProps } from '../screens/run/step/props.ts';
import { DataResult } from './data-result.tsx';

export function SelectionResult(props: PassProps): ReactNode {
  const { t } = useTranslation('flow');
  const selected = dataOf(props.execution) ?? [];
  if (!Array.isArray(selected)) return <DataResult {...props} />;
  if (selected.length === 0) return <p>{t('selection.nothing')}</p>;
  return (
    <Stack>
      <Muted>{t('selection.count', { total: selected.length })}</Muted>
      <DataResult {...props} />
    </Stack>
  );
}
