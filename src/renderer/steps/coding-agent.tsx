import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Properties, Property, Stack } from '../components/layout.tsx';
import { Code } from '../components/text-block.tsx';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable, ReadableValue } from '../screens/run/step/readable.tsx';

export function CodingAgentResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('programs');
  const { structured_output: value = null, session_id: session, num_turns: turns, cwd } = fieldsOf(execution);
  return (
    <Stack gap={4}>
      {value === null ? <Readable text={resultOf(execution)} /> : <ReadableValue value={value} />}
      {asText(session) && (
        <Properties>
          <Property name={t('session')}>
            <Code>{asText(session)}</Code>
          </Property>
          {typeof turns === 'number' && <Property name={t('turns')}>{turns}</Property>}
          {asText(cwd) && <Property name={t('folder')}>{asText(cwd)}</Property>}
        </Properties>
      )}
    </Stack>
  );
}
