import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { configOf } from '../../main/chain/editing/steps.ts';
import { isJsonObject } from '../../main/chain/json.ts';
import { Badge } from '../components/badge.tsx';
import { Muted, Properties, Property, Row, Stack } from '../components/layout.tsx';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable } from '../screens/run/step/readable.tsx';

export function HumanResult({ execution, step }: PassProps): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const { provenance, redacted } = fieldsOf(execution);
  const asked = execution.effects.find(({ call }) => call.kind === 'question')?.call;
  const prompt = asText(asked && asked.kind !== 'model' ? asked.request.prompt : configOf(step).prompt);
  const isFallback = isJsonObject(provenance) && provenance.source === 'fallback';
  return (
    <Properties>
      {prompt && <Property name={t('question.question')}>{prompt}</Property>}
      <Property name={t('answer.title')}>
        <Stack gap={1}>
          {redacted === true ? (
            <Muted>{t('question.hidden')}</Muted>
          ) : (
            <Readable compact text={resultOf(execution)} />
          )}
          {isFallback && (
            <Row>
              <Badge tone="warning">{t('question.fallback')}</Badge>
            </Row>
          )}
        </Stack>
      </Property>
    </Properties>
  );
}
