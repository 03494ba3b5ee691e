import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';
import { RunList } from './run-list.tsx';

export function RunsScreen(): ReactNode {
  const { t } = useTranslation('runs');
  return (
    <Page title={t('title')}>
      <RunList />
    </Page>
  );
}
