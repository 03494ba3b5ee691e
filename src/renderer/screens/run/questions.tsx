import { useMutation, useQuery } from '@tanstack/react-query';
import { MessageCircleQuestion, Terminal } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { asksPerson } from '../../../main/log/call-kinds.ts';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button } from '../../components/button.tsx';
import { Field, Input, TextArea } from '../../components/field.tsx';
import { Muted, Row, Stack } from '../../components/layout.tsx';
import { Markdown } from '../../components/markdown/markdown.tsx';
import { Callout } from '../../components/status.tsx';
import { TextBlock } from '../../components/text-block.tsx';
import { useFormat } from '../../lib/format.ts';
import styles from './run.module.css';
import { useNow } from './use-now.ts';
import type { Run } from './use-run.ts';

type Question = Outputs['runs']['questions'][number];

/** What is typed outlives a reload, unless it is a secret. */
function useDraft({ request_id, sensitive }: Question): [string, (text: string) => void, () => void] {
  const key = `answer ${request_id}`;
  const [draft, setDraft] = useState(() => sessionStorage.getItem(key) ?? '');
  function change(text: string): void {
    setDraft(text);
    if (!sensitive) sessionStorage.setItem(key, text);
  }
  return [draft, change, () => sessionStorage.removeItem(key)];
}

export function TimeLeft({ deadline }: { deadline: string }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const seconds = Math.max(1, Math.ceil((Date.parse(deadline) - useNow(true)) / 1000));
  return <Muted role="timer">{t('question.timeLeft', { time: format.duration(seconds * 1000) })}</Muted>;
}

function QuestionForm({ runId, question }: { runId: string; question: Question }): ReactNode {
  const { t } = useTranslation('runs');
  const { min_length: min, max_length: max, sensitive, deadline } = question;
  const [value, setValue, forget] = useDraft(question);
  const [wasRefused, setWasRefused] = useState(false);
  const respond = useMutation(api.runs.respond.mutationOptions({ onSuccess: forget, gcTime: 0 }));
  const length = Array.from(value).length;
  const fits = length >= min && length <= max;
  const limits = t(min > 0 ? 'question.between' : 'question.atMost', { min, max, length });

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <form
      className={styles.question}
      aria-label={t('question.title', { title: question.step_title })}
      onSubmit={(event) => {
        event.preventDefault();
        setWasRefused(!fits);
        if (fits && !respond.isPending) respond.mutate({ id: runId, requestId: question.request_id, value });
      }}
    >
      <header>
        <MessageCircleQuestion />
        <strong>{t('question.title', { title: question.step_title })}</strong>
        {deadline && <TimeLeft deadline={deadline} />}
      </header>
      <p>{question.prompt}</p>
      {Object.entries(question.shown).map(([name, text]) => (
        <Stack key={name} gap={1}>
          <Muted>{name}</Muted>
          <div className={styles.shown} tabIndex={0}>
            <Markdown compact text={text} />
          </div>
        </Stack>
      ))}
      <Field
        label={t('question.answer')}
        hint={sensitive ? `${limits} ${t('question.sensitive')}` : limits}
        error={!fits && (wasRefused || length > max) && limits}
      >
        {sensitive ? (
          <Input type="password" value={value} onChange={(event) => setValue(event.target.value)} />
        ) : (
          <TextArea value={value} onChange={(event) => setValue(event.target.value)} onKeyDown={onKeyDown} />
        )}
      </Field>
      <Row>
        <Button type="submit" variant="primary" busy={respond.isPending}>
          {t('question.send')}
        </Button>
      </Row>
    </form>
  );
}

/** Asks for leave to start a program. Nothing here has the focus or answers to Enter, so a yes is always deliberate. */
function Confirmation({ runId, question }: { runId: string; question: Question }): ReactNode {
  const { t } = useTranslation(['runs', 'programs']);
  const title = t('question.title', { title: question.step_title });
  const answer = (value: string) => (): void =>
    perform(() => client.runs.respond({ id: runId, requestId: question.request_id, value }));
  return (
    <section className={styles.question} aria-label={title}>
      <header>
        <Terminal />
        <strong>{title}</strong>
      </header>
      <p>{question.prompt}</p>
      {Object.entries(question.shown).map(([name, text]) => (
        <Stack key={name} gap={1}>
          <Muted>{name}</Muted>
          <TextBlock mono text={text} />
        </Stack>
      ))}
      <Row>
        <Button variant="primary" onClick={answer('yes')}>
          {t('programs:confirm.start')}
        </Button>
        <Button onClick={answer('no')}>{t('programs:confirm.refuse')}</Button>
      </Row>
    </section>
  );
}

/** The open questions of a run, or of one of its steps, as forms. */
export function Questions({ run, step }: { run: Run; step?: number }): ReactNode {
  const { id } = run.detail;
  const isAsking = run.status === 'waiting' && [...run.view.openEffects].some(({ call }) => asksPerson(call));
  const { data = [], error } = useQuery(
    api.runs.questions.queryOptions({ input: { id }, enabled: isAsking }),
  );
  if (!isAsking) return null;
  if (error) return <Callout tone="warning">{errorText(error)}</Callout>;
  return data
    .filter((question) => question.step_number === (step ?? question.step_number))
    .map((question) => {
      const Form = question.confirms ? Confirmation : QuestionForm;
      return <Form key={question.request_id} runId={id} question={question} />;
    });
}
