import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function BatchesScreen(_props: { batchId?: string }): ReactNode {
  const { t } = useTranslation('runs');
  return <Page title={t('batches')}>{null}</Page>;
}
