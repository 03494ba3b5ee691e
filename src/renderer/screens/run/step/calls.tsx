import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { asksPerson } from '../../../../main/log/call-kinds.ts';
import { textOf, type ChatMessage, type FunctionCall } from '../../../../main/log/chat.ts';
import type { ModelCall, OutsideCall } from '../../../../main/log/events.ts';
import type { Effect } from '../../../../main/log/run-view.ts';
import { api } from '../../../api/client.ts';
import { Badge } from '../../../components/badge.tsx';
import { Disclosure } from '../../../components/disclosure.tsx';
import { Card, Muted, Section, Stack } from '../../../components/layout.tsx';
import { Paged } from '../../../components/paged.tsx';
import { Loaded } from '../../../components/states.tsx';
import { StatusIcon, type Status } from '../../../components/status.tsx';
import { withSecretsMasked } from '../../../components/steps/settings-of.ts';
import { TextBlock } from '../../../components/text-block.tsx';
import { useFormat } from '../../../lib/format.ts';
import { isLive } from '../../../../main/log/run-status.ts';
import { Fact, Facts, Spending } from '../spending.tsx';
import type { Run } from '../use-run.ts';
import { reasoningOf, replyOf, type PassProps } from './props.ts';
import { useCallNames } from './purposes.ts';
import { Readable, ReadableValue, Structure } from './readable.tsx';
import { usePartPlace } from './reading.tsx';
import styles from './step.module.css';
import { Reasoning } from './stream.tsx';

export function Labelled({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Stack gap={1}>
      <span className={styles.label}>{label}</span>
      {children}
    </Stack>
  );
}

function FunctionCalls({ calls = [] }: { calls?: FunctionCall[] }): ReactNode {
  const { t } = useTranslation('runs');
  return calls.map(({ name, arguments: given }, index) => (
    <Labelled key={index} label={t('call.asksFor', { name })}>
      <Readable compact text={given} />
    </Labelled>
  ));
}

function Message({ message: { role, content, functionCalls } }: { message: ChatMessage }): ReactNode {
  const { t } = useTranslation('runs');
  const text = textOf(content);
  const pictures = content.filter((piece) => typeof piece !== 'string');
  return (
    <Labelled label={t(`call.role.${role}`)}>
      {text && <TextBlock text={text} />}
      {pictures.map(({ name, url }, index) =>
        // An imported log could name any address here.
        url.startsWith('data:image/') ? (
          <img key={index} className={styles.picture} src={url} alt={name} />
        ) : (
          name
        ),
      )}
      <FunctionCalls calls={functionCalls} />
    </Labelled>
  );
}

function Prompt({ runId, effect }: { runId: string; effect: number }): ReactNode {
  const { t } = useTranslation('runs');
  const query = useQuery(api.runs.prompt.queryOptions({ input: { id: runId, effect }, staleTime: 'static' }));
  return (
    <Loaded query={query} rows={2}>
      {(messages) =>
        messages.length === 0 ? (
          <Muted>{t('call.noPrompt')}</Muted>
        ) : (
          <Paged items={messages}>{(message, index) => <Message key={index} message={message} />}</Paged>
        )
      }
    </Loaded>
  );
}

function ModelRequest({ run, effect, call }: { run: Run; effect: Effect; call: ModelCall }): ReactNode {
  const { t } = useTranslation('runs');
  const { model, temperature, max_tokens: most } = call.settings;
  const reply = effect.end?.reply;
  const text = replyOf(effect);
  return (
    <>
      <Facts>
        {model && <Fact>{model}</Fact>}
        {!run.detail.isImported && temperature !== null && (
          <Fact>{t('call.temperature', { temperature })}</Fact>
        )}
        {most !== null && <Fact>{t('call.maxTokens', { most })}</Fact>}
        {reply && <Spending spend={{ requests: 1, usage: reply.usage, unmetered: reply.usage ? 0 : 1 }} />}
      </Facts>
      <Prompt runId={run.detail.id} effect={effect.id} />
      <Reasoning text={reasoningOf(effect)} />
      {text && (
        <Labelled label={t('call.reply')}>
          <TextBlock text={text} />
        </Labelled>
      )}
      <FunctionCalls calls={reply?.functionCalls} />
    </>
  );
}

function OutsideRequest({ effect: { end }, call }: { effect: Effect; call: OutsideCall }): ReactNode {
  const { t } = useTranslation('runs');
  return (
    <>
      {Object.keys(call.request).length > 0 && (
        <Labelled label={t('call.given')}>
          <Structure value={withSecretsMasked(call.request)} />
        </Labelled>
      )}
      {end?.value !== undefined && (
        <Labelled label={t('call.returned')}>
          <ReadableValue value={end.value} />
        </Labelled>
      )}
      {end?.emitted?.map(({ name, payload }, index) => (
        <Labelled key={index} label={t('call.emitted', { name })}>
          <ReadableValue value={payload} />
        </Labelled>
      ))}
    </>
  );
}

function stateOf(run: Run, { end }: Effect): Status {
  if (!end) return isLive(run.status) ? 'running' : 'interrupted';
  if (!end.error) return 'succeeded';
  return end.error.kind === 'aborted' ? 'cancelled' : 'failed';
}

function CallRow({ run, effect, attempt }: { run: Run; effect: Effect; attempt: number }): ReactNode {
  const { t } = useTranslation(['runs', 'reading']);
  const format = useFormat();
  const nameOf = useCallNames();
  const place = usePartPlace()(effect);
  const { call, end, startedAt, endedAt, reused } = effect;
  return (
    <div className={styles.call}>
      <Disclosure
        title={
          <>
            <StatusIcon status={stateOf(run, effect)} />
            <span>{nameOf(effect)}</span>
            {place && <Muted>{place}</Muted>}
            {end?.error?.tooLong && <Badge tone="warning">{t('reading:read.halved')}</Badge>}
            {call.kind !== 'model' && call.label && <Badge>{call.label}</Badge>}
            {attempt > 1 && <Badge tone="warning">{t('call.attempt', { attempt })}</Badge>}
            {reused && <Badge>{t('step.source.reused')}</Badge>}
          </>
        }
        detail={endedAt !== undefined && !reused && format.duration(endedAt - startedAt)}
      >
        <Stack>
          {call.kind === 'model' ? (
            <ModelRequest run={run} effect={effect} call={call} />
          ) : (
            <OutsideRequest effect={effect} call={call} />
          )}
        </Stack>
      </Disclosure>
      {end?.error && <p>{format.message(end.error)}</p>}
    </div>
  );
}

/** A call is a further attempt if the last one with its purpose failed. */
function withAttempts(effects: readonly Effect[]): { effect: Effect; attempt: number }[] {
  const failures = new Map<string, number>();
  return effects.map((effect) => {
    const key =
      effect.call.kind === 'model' ? effect.call.purpose : `${effect.call.name} ${effect.call.label ?? ''}`;
    const attempt = (failures.get(key) ?? 0) + 1;
    failures.set(key, effect.end?.error ? attempt : 0);
    return { effect, attempt };
  });
}

/** Every request to a model with its exact prompt, and every call of a tool, in order. */
export function Calls({ run, execution }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const effects = execution.effects.filter(({ call }) => !asksPerson(call) && call.kind !== 'wait');
  if (effects.length === 0) return null;
  return (
    <Section
      title={t(effects.some(({ call }) => call.kind === 'model') ? 'call.promptsAndCalls' : 'call.calls')}
    >
      <Card>
        <Paged items={withAttempts(effects)}>
          {(row) => <CallRow key={row.effect.id} run={run} {...row} />}
        </Paged>
      </Card>
    </Section>
  );
}
