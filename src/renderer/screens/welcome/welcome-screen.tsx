import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Page } from '../../components/layout.tsx';

export function WelcomeScreen(): ReactNode {
  const { t } = useTranslation('common');
  return <Page title={t('create.starters')}>{null}</Page>;
}
