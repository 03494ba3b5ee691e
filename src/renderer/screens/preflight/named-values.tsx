import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Section } from '../../components/layout.tsx';
import { NamedInputs } from '../../components/named-inputs.tsx';
import { useFormat } from '../../lib/format.ts';
import type { RunSettingsProps } from './model-choice.tsx';

/** The form of a chain's named inputs, with what is wrong with a value said under it. */
export function NamedValues({ report, options, onOptions }: RunSettingsProps): ReactNode {
  const { t } = useTranslation('examples');
  const format = useFormat();
  if (report.named_inputs.length === 0) return null;
  function errorOf(name: string): string | undefined {
    const found = report.findings.find(({ input }) => input === name);
    return found && format.finding(found).problem;
  }
  return (
    <Section title={t('named.title')}>
      <NamedInputs
        inputs={report.named_inputs}
        values={options.runtimeInput ?? {}}
        onChange={(runtimeInput) => onOptions({ runtimeInput })}
        errorOf={errorOf}
      />
    </Section>
  );
}
