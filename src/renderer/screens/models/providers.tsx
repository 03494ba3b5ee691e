import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import styles from '../settings/settings.module.css';
import type { Preset } from './endpoint-draft.ts';

interface ProvidersProps {
  presets: readonly Preset[];
  onChoose: (preset?: Preset) => void;
}

export function Providers({ presets, onChoose }: ProvidersProps): ReactNode {
  const { t } = useTranslation('settings');
  const choice = (preset?: Preset): ReactNode => (
    <label key={preset?.name}>
      <input type="radio" name="provider" onChange={() => onChoose(preset)} />
      {preset?.label ?? t('endpoint.other')}
    </label>
  );
  return (
    <fieldset className={styles.providers} aria-label={t('endpoint.provider')}>
      <small>{t('endpoint.hosted')}</small>
      {presets.filter(({ needsKey }) => needsKey).map(choice)}
      <small>{t('endpoint.local')}</small>
      {presets.filter(({ needsKey }) => !needsKey).map(choice)}
      <small>{t('endpoint.compatible')}</small>
      {choice()}
    </fieldset>
  );
}
