import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../main/chain/care.ts';
import { isJsonObject, listOrEmpty, type JsonObject } from '../../main/chain/json.ts';
import { textOrJson } from '../../main/chain/json-text.ts';
import type { Execution } from '../../main/log/run-view.ts';
import { withEllipsis } from '../../main/text/ellipsis.ts';
import { Badge } from '../components/badge.tsx';
import { Disclosure } from '../components/disclosure.tsx';
import { Card, Muted, Stack } from '../components/layout.tsx';
import { Paged } from '../components/paged.tsx';
import { withSecretsMasked } from '../components/steps/settings-of.ts';
import { Code, TextBlock } from '../components/text-block.tsx';
import { Labelled } from '../screens/run/step/calls.tsx';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable } from '../screens/run/step/readable.tsx';
import styles from '../screens/run/step/step.module.css';

interface Turn {
  tool: string;
  args: JsonObject;
  status: string;
  /** What the model wrote beside its call, and what it was told. */
  texts: string[];
}

const longestGlimpse = 90;

/** From the transcript, or from the calls while the agent works or if it was cut short. */
function turnsOf(execution: Execution): Turn[] {
  const transcript = listOrEmpty(fieldsOf(execution).transcript).filter(isJsonObject);
  if (transcript.length > 0)
    return transcript
      .filter(({ status }) => status !== 'finished')
      .map((turn) => ({
        tool: asText(turn.tool),
        args: objectOrEmpty(turn.arguments),
        status: asText(turn.status),
        texts: [asText(turn.text), asText(turn.answer)],
      }));
  return execution.effects.flatMap(({ call, end }) => {
    if (call.kind !== 'tool') return [];
    const texts = [end?.error?.message ?? textOrJson(end?.value ?? '')];
    return { tool: call.name, args: call.request, status: end?.error ? 'failed' : 'answered', texts };
  });
}

function glimpseOf(args: JsonObject): string {
  const text = Object.values(objectOrEmpty(withSecretsMasked(args)))
    .map((value) => textOrJson(value))
    .join(' · ');
  return withEllipsis(text, longestGlimpse);
}

function TurnRow({ tool, args, status, texts }: Turn): ReactNode {
  const { t } = useTranslation('choosing');
  return (
    <div className={styles.call}>
      <Disclosure
        title={
          <>
            {tool ? <Code>{tool}</Code> : <span>{t('agent.noCall')}</span>}
            <Muted>{glimpseOf(args)}</Muted>
            {(status === 'failed' || status === 'refused') && (
              <Badge tone="warning">{t(`agent.status.${status}`)}</Badge>
            )}
          </>
        }
      >
        <Stack>{texts.map((text, index) => text && <TextBlock key={index} text={text} />)}</Stack>
      </Disclosure>
    </div>
  );
}

export function AgentResult({ execution }: PassProps): ReactNode {
  const { t } = useTranslation('choosing');
  const turns = turnsOf(execution);
  const { iterations: count } = fieldsOf(execution);
  const label = [t('agent.work'), typeof count === 'number' && t('agent.turns', { count })];
  return (
    <Stack gap={4}>
      {execution.outcome && <Readable text={resultOf(execution)} />}
      {turns.length > 0 && (
        <Labelled label={label.filter(Boolean).join(' · ')}>
          <Card>
            <Paged items={turns}>{(turn, index) => <TurnRow key={index} {...turn} />}</Paged>
          </Card>
        </Labelled>
      )}
    </Stack>
  );
}
