import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Execution } from '../../main/log/run-view.ts';
import { Disclosure } from '../components/disclosure.tsx';
import { Stack } from '../components/layout.tsx';
import { TextBlock } from '../components/text-block.tsx';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, requestOf, type PassProps } from '../screens/run/step/props.ts';
import { ReadableValue } from '../screens/run/step/readable.tsx';

export function CodeResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('programs');
  const { output = null, stdout } = fieldsOf(execution);
  const source = asText(requestOf(execution, 'sandbox').source);
  return (
    <Stack gap={4}>
      {execution.outcome && <ReadableValue value={output} />}
      {asText(stdout) && (
        <Labelled label={t('printed')}>
          <TextBlock mono text={asText(stdout)} />
        </Labelled>
      )}
      {source && (
        <Disclosure title={t('code')} defaultOpen={!execution.outcome}>
          <TextBlock mono text={source} />
        </Disclosure>
      )}
    </Stack>
  );
}

/** A fault that was found before the sandbox started leaves nothing to show. */
export const hasRunCode = (execution: Execution): boolean => 'source' in requestOf(execution, 'sandbox');
