import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function PreflightScreen(_props: { chainId: string }): ReactNode {
  const { t } = useTranslation('preflight');
  return <Page title={t('title')}>{null}</Page>;
}
