import { createElement, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CopyButton } from '../../../components/copy-save.tsx';
import { Section } from '../../../components/layout.tsx';
import { TextResult } from '../../../steps/data-result.tsx';
import { stepView } from '../../../steps/index.ts';
import { purposeOf, reasoningOf, resultOf, type PassProps } from './props.ts';
import { Reasoning } from './stream.tsx';

const answeringPurposes: unknown[] = ['answer', 'rewrite', 'nth-rewrite'];

/** What a step produced, in the form that suits its type. */
export function Result(props: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { execution } = props;
  const { stepType, outcome, effects } = execution;
  const text = resultOf(execution);
  const view = stepView(stepType);
  const isUnderWay = view.showsProgress && effects.length > 0;
  if (!outcome && !text && !isUnderWay && !view.showsFailure?.(execution)) return null;
  const answering = effects.findLast((effect) => answeringPurposes.includes(purposeOf(effect)?.code));
  return (
    <Section title={t('step.result')} actions={text && <CopyButton text={text} />}>
      {answering && <Reasoning text={reasoningOf(answering)} />}
      {createElement(view.Result ?? TextResult, props)}
    </Section>
  );
}
