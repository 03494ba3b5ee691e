import { useMutation } from '@tanstack/react-query';
import { Hourglass } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { readLoosely } from '../../../main/chain/json-text.ts';
import type { ExecutionId } from '../../../main/log/events.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { openWaits, type OpenWait } from '../../../main/log/waits.ts';
import { api } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Field, Input } from '../../components/field.tsx';
import { Row, Stack } from '../../components/layout.tsx';
import { useFormat } from '../../lib/format.ts';
import { TimeLeft } from './questions.tsx';
import styles from './run.module.css';
import type { Run } from './use-run.ts';

function EventForm({ runId, name }: { runId: string; name: string }): ReactNode {
  const { t } = useTranslation('flow');
  const [text, setText] = useState('');
  const send = useMutation(api.runs.sendEvent.mutationOptions());
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!send.isPending)
          send.mutate({ id: runId, name, payload: text.trim() ? readLoosely(text) : null });
      }}
    >
      <Stack>
        <Field label={t('wait.payload', { name })} hint={t('wait.payloadHint')}>
          <Input value={text} onChange={({ target }) => setText(target.value)} />
        </Field>
        <Row>
          <Button type="submit" variant="primary" busy={send.isPending}>
            {t('wait.send', { name })}
          </Button>
        </Row>
      </Stack>
    </form>
  );
}

function Wait({ runId, wait: { execution, until, events } }: { runId: string; wait: OpenWait }): ReactNode {
  const { t } = useTranslation('flow');
  const format = useFormat();
  // Null also for a wait too long for a date to express.
  const deadline: string | null = new Date(until).toJSON();
  const title = t('wait.title', { title: execution.title });
  return (
    <section className={styles.question} aria-label={title}>
      <header>
        <Hourglass />
        <strong>{title}</strong>
        {deadline && <TimeLeft deadline={deadline} />}
      </header>
      <p>
        {deadline &&
          t(events.length > 0 ? 'wait.untilAtLatest' : 'wait.until', { time: format.dateTime(until) })}
        {!deadline && events.length > 0 && t('wait.untilEvent')}
      </p>
      {events.map((name) => (
        <EventForm key={name} runId={runId} name={name} />
      ))}
    </section>
  );
}

/** What a run, or one pass of a step, is waiting for, with a form for each event. */
export function Waits({ run, only }: { run: Run; only?: ExecutionId }): ReactNode {
  if (!isLive(run.status)) return null;
  return openWaits(run.view)
    .filter(({ execution }) => execution.id === (only ?? execution.id))
    .map((wait) => <Wait key={wait.execution.id} runId={run.detail.id} wait={wait} />);
}
