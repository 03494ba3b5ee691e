// What the steps that mostly need no model did, in words.
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../../../main/chain/care.ts';
import { listOrEmpty, isJsonObject, without } from '../../../../main/chain/json.ts';
import { Badge } from '../../../components/badge.tsx';
import { Disclosure } from '../../../components/disclosure.tsx';
import { Card, Item, Muted, Properties, Property, Row, Stack } from '../../../components/layout.tsx';
import { Callout, StatusIcon } from '../../../components/status.tsx';
import { withSecretsMasked } from '../../../components/steps/settings-of.ts';
import { Code } from '../../../components/text-block.tsx';
import { Labelled } from './calls.tsx';
import { asText, configOf, dataOf, fieldsOf, resultOf, type PassProps } from './props.ts';
import { Readable, ReadableValue, Structure } from './readable.tsx';

/** The data if it has a shape, and otherwise the text. */
export function DataResult({ execution }: PassProps): ReactNode {
  const data = dataOf(execution);
  return data !== null && typeof data === 'object' ? (
    <Structure value={data} />
  ) : (
    <Readable text={resultOf(execution)} />
  );
}

function Arguments({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const call = execution.effects.findLast((effect) => effect.call.kind !== 'model')?.call;
  if (!call || call.kind === 'model') return null;
  const given = call.kind === 'mcp' ? objectOrEmpty(call.request.arguments) : call.request;
  return (
    <Card>
      <Item
        title={<Code>{call.name}</Code>}
        detail={Object.keys(given).length === 0 && t('call.noArguments')}
      >
        {Object.keys(given).length > 0 && <Structure value={withSecretsMasked(given)} />}
      </Item>
    </Card>
  );
}

export function ToolResult(props: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { execution } = props;
  return (
    <Stack gap={4}>
      {execution.stepType === 'tool' ? <DataResult {...props} /> : <Readable text={resultOf(execution)} />}
      {execution.effects.some(({ call }) => call.kind !== 'model') && (
        <Labelled label={t('call.given')}>
          <Arguments {...props} />
        </Labelled>
      )}
    </Stack>
  );
}

export function MemoryResult(props: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { execution } = props;
  if (execution.outcome?.role !== 'bookkeeping') return <DataResult {...props} />;
  const { namespace, key, value, appended, existed } = fieldsOf(execution);
  if (key === undefined) return <DataResult {...props} />;
  const address = `${asText(namespace)}.${asText(key)}`;
  if (existed !== undefined) return <p>{t(existed ? 'memory.deleted' : 'memory.absent', { address })}</p>;
  return (
    <Labelled label={t(appended === undefined ? 'memory.written' : 'memory.appended', { address })}>
      <ReadableValue value={appended ?? value ?? null} />
    </Labelled>
  );
}

export function ConditionalResult({ execution, step }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { next_step: next, matched_condition: matched } = fieldsOf(execution);
  if (matched === undefined) return <Readable text={resultOf(execution)} />;
  const condition = matched === '(default)' ? null : asText(matched);
  const written = step.branches.findIndex((branch) => branch.condition === condition);
  const branches = written < 0 ? [...step.branches, { condition, to: next }] : step.branches;
  const taken = written < 0 ? branches.length - 1 : written;
  return (
    <Card>
      {branches.map((branch, index) => (
        <Item
          key={index}
          icon={<StatusIcon status={index === taken ? 'succeeded' : 'skipped'} />}
          title={branch.condition === null ? t('branch.otherwise') : <Code>{branch.condition}</Code>}
          actions={
            <>
              {index === taken && <Badge tone="success">{t('branch.taken')}</Badge>}
              <Muted>
                {typeof branch.to === 'number' ? t('branch.to', { step: branch.to }) : t('branch.none')}
              </Muted>
            </>
          }
        />
      ))}
    </Card>
  );
}

export function EvaluationResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { verdict, critique, improved_response: improved } = fieldsOf(execution);
  const result = resultOf(execution);
  if (verdict === undefined && result !== 'PASS') return <Readable text={result} />;
  const passed = verdict !== 'FAIL';
  return (
    <Stack gap={4}>
      <Callout
        tone={passed ? 'success' : 'warning'}
        title={t(passed ? 'evaluation.passed' : 'evaluation.failed')}
      >
        {asText(critique)}
      </Callout>
      {asText(improved) && (
        <Labelled label={t('evaluation.rewritten')}>
          <Readable text={asText(improved)} />
        </Labelled>
      )}
    </Stack>
  );
}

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

export function DiscoveryResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const names = listOrEmpty(fieldsOf(execution).tool_names).map(asText);
  return (
    <Labelled label={t('discovery', { count: names.length })}>
      <Row>
        {names.map((name) => (
          <Code key={name}>{name}</Code>
        ))}
      </Row>
    </Labelled>
  );
}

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
