import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function RunScreen(_props: { runId: string }): ReactNode {
  const { t } = useTranslation('runs');
  return <Page title={t('run')}>{null}</Page>;
}
