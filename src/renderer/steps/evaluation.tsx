import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Execution } from '../../main/log/run-view.ts';
import { Stack } from '../components/layout.tsx';
import { Callout } from '../components/status.tsx';
import { useFormat } from '../lib/format.ts';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable } from '../screens/run/step/readable.tsx';

export function EvaluationResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { verdict, critique, improved_response: improved } = fieldsOf(execution);
  const format = useFormat();
  const result = resultOf(execution);
  const said = (execution.outcome?.summary ?? execution.failure)?.params?.critique;
  if (verdict === undefined && result !== 'PASS') return <Readable text={result} />;
  const passed = verdict !== 'FAIL';
  return (
    <Stack gap={4}>
      <Callout
        tone={passed ? 'success' : 'warning'}
        title={t(passed ? 'evaluation.passed' : 'evaluation.failed')}
      >
        {typeof said === 'object' && !Array.isArray(said) ? format.message(said) : asText(critique)}
      </Callout>
      {asText(improved) && (
        <Labelled label={t('evaluation.rewritten')}>
          <Readable text={asText(improved)} />
        </Labelled>
      )}
    </Stack>
  );
}

export const evaluationCaveat = (execution: Execution, t: TFunction<'runs'>): string | undefined =>
  execution.outcome && fieldsOf(execution).verdict === 'FAIL' ? `${t('evaluation.failed')}.` : undefined;
