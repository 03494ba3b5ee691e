import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../main/chain/care.ts';
import { listOrEmpty, without } from '../../main/chain/json.ts';
import { Disclosure } from '../components/disclosure.tsx';
import { Stack } from '../components/layout.tsx';
import { Callout } from '../components/status.tsx';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable, Structure } from '../screens/run/step/readable.tsx';

export function SkillResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const data = fieldsOf(execution);
  const files = listOrEmpty(data.output_files).map((file) => asText(objectOrEmpty(file).name));
  return (
    <Stack gap={4}>
      <Readable text={resultOf(execution)} />
      {data.llm_fallback === true && (
        <Callout tone="warning" title={t('skill.fallback')}>
          {asText(data.script_error)}
        </Callout>
      )}
      {files.length > 0 && <Labelled label={t('answer.files')}>{files.join(', ')}</Labelled>}
      {asText(data.skill_name) && (
        <Disclosure title={t('skill.details', { name: asText(data.skill_name) })}>
          <Structure value={without(data, ['skill_name', 'output_files'])} />
        </Disclosure>
      )}
    </Stack>
  );
}
