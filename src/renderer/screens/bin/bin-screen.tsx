import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function BinScreen(): ReactNode {
  const { t } = useTranslation('common');
  return <Page title={t('nav.bin')}>{null}</Page>;
}
