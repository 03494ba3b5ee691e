import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { reasoningEfforts, type ReasoningEffort } from '../../../main/chain/model-settings.ts';
import { Field, Select } from '../../components/field.tsx';

interface EffortFieldProps {
  value: ReasoningEffort | undefined;
  /** What leaving it unset comes to, if not the model's own. */
  usual?: ReasoningEffort | null;
  className?: string;
  onChange: (effort: ReasoningEffort | undefined) => void;
}

export function EffortField({ value, usual, className, onChange }: EffortFieldProps): ReactNode {
  const { t } = useTranslation('settings');
  const choices = reasoningEfforts.map((effort) => ({ value: effort, label: t(`effort.${effort}`) }));
  return (
    <Field inline label={t('effort.label')} hint={t('effort.hint')}>
      <Select<ReasoningEffort | ''>
        className={className}
        value={value ?? usual ?? ''}
        options={usual && !value ? choices : [{ value: '', label: t('effort.usual') }, ...choices]}
        onChange={(chosen) => onChange(chosen || undefined)}
      />
    </Field>
  );
}
