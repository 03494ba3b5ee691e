import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function DraftScreen(): ReactNode {
  const { t } = useTranslation('editor');
  return <Page title={t('draft')}>{null}</Page>;
}
