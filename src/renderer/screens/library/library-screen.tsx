import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function LibraryScreen(): ReactNode {
  const { t } = useTranslation('library');
  return <Page title={t('title')}>{null}</Page>;
}
