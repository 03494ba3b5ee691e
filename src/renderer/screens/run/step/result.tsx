import { createElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { own } from '../../../../main/chain/json.ts';
import { CopyButton } from '../../../components/copy-save.tsx';
import { Section } from '../../../components/layout.tsx';
import {
  ConditionalResult,
  DataResult,
  DiscoveryResult,
  EvaluationResult,
  HumanResult,
  MemoryResult,
  SkillResult,
  ToolResult,
} from './data-results.tsx';
import { Debate } from './debate.tsx';
import { purposeOf, reasoningOf, resultOf, type PassProps } from './props.ts';
import { Readable } from './readable.tsx';
import { Samples } from './samples.tsx';
import { Reasoning } from './stream.tsx';

function TextResult({ execution }: PassProps): ReactNode {
  return <Readable text={resultOf(execution)} />;
}

/** Every other type reads as text. */
const views: Record<string, (props: PassProps) => ReactNode> = {
  structured_output: DataResult,
  transform: DataResult,
  tool: ToolResult,
  mcp: ToolResult,
  mcp_resource: ToolResult,
  memory: MemoryResult,
  conditional: ConditionalResult,
  evaluation: EvaluationResult,
  human_input: HumanResult,
  debate: Debate,
  parallel_sampling: Samples,
  tool_discovery: DiscoveryResult,
  agent_skill: SkillResult,
};

const answeringPurposes: unknown[] = ['answer', 'rewrite', 'nth-rewrite'];

/** What a step produced, in the form that suits its type. */
export function Result(props: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { execution } = props;
  const { stepType, outcome, effects } = execution;
  const text = resultOf(execution);
  const isUnderWay = stepType === 'debate' && effects.length > 0;
  if (!outcome && !text && !isUnderWay) return null;
  const answering = effects.findLast((effect) => answeringPurposes.includes(purposeOf(effect)?.code));
  return (
    <Section title={t('step.result')} actions={text && <CopyButton text={text} />}>
      {answering && <Reasoning text={reasoningOf(answering)} />}
      {createElement(own(views, stepType) ?? TextResult, props)}
    </Section>
  );
}
