import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function CompareScreen(_props: { leftId: string; rightId: string }): ReactNode {
  const { t } = useTranslation('runs');
  return <Page title={t('compare')}>{null}</Page>;
}
