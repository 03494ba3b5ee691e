import { useStore } from '@nanostores/react';
import { ArrowUp, MessageCircleQuestion, Square } from 'lucide-react';
import { useEffect, useRef, type ReactNode, type RefObject } from 'react';
import { useTranslation } from 'react-i18next';
import type { Outputs } from '../../../api/client.ts';
import { errorData, errorText } from '../../../api/errors.ts';
import { IconButton, LinkButton } from '../../../components/button.tsx';
import { CopyButton } from '../../../components/copy-save.tsx';
import { Muted } from '../../../components/layout.tsx';
import { Markdown } from '../../../components/markdown/markdown.tsx';
import { Callout } from '../../../components/status.tsx';
import { useCommands } from '../../../lib/commands.ts';
import { useFormat } from '../../../lib/format.ts';
import { paths } from '../../../lib/route.ts';
import type { RunDetail } from '../use-run.ts';
import { ask, askings, changeAsking, notAsking, type Asking } from './asking.ts';
import { MarkedText } from './checked-text.tsx';
import type { CheckedText } from './claims.ts';
import styles from './follow-ups.module.css';
import { formatted } from './hand-on.tsx';
import { Tally } from './tally.tsx';

type FollowUp = Outputs['answers']['followUps'][number];

const useAsking = (id: string): Asking => useStore(askings)[id] ?? notAsking;

function Reply({
  followUp,
  checked,
  detail,
}: {
  followUp: FollowUp;
  checked: CheckedText;
  detail: RunDetail;
}): ReactNode {
  const { t } = useTranslation(['answer', 'common']);
  const format = useFormat();
  const { question, answer, passages, askedAt, model, tokens, cost } = followUp;
  const spent = tokens === null ? [] : [t('common:count.tokens', { count: tokens })];
  return (
    <article className={styles.exchange}>
      <h3>{question}</h3>
      <MarkedText checked={checked} files={detail.files} />
      <footer>
        <Tally checked={checked} />
        {passages && <Muted>{t('ask.fromPassages')}</Muted>}
        {detail.inputs.pages && <Muted>{t('ask.fromPages')}</Muted>}
        <Muted className={styles.spent} title={[format.dateTime(askedAt), model, ...spent].join(' · ')}>
          {cost === null ? spent : format.dollars(cost)}
        </Muted>
        <CopyButton text={answer} asHtml={formatted} label={t('ask.copy')} />
      </footer>
    </article>
  );
}

/** It keeps the end of the reply in view, until the reader scrolls away from it. */
function Pending({ question, reply }: NonNullable<Asking['pending']>): ReactNode {
  const { t } = useTranslation('answer');
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    const follow = new ResizeObserver(([entry]) => entry?.target.scrollIntoView({ block: 'end' }));
    const leave = (): void => follow.disconnect();
    if (element.current) follow.observe(element.current);
    addEventListener('wheel', leave, { passive: true });
    return () => {
      leave();
      removeEventListener('wheel', leave);
    };
  }, []);
  return (
    <article ref={element} className={styles.exchange} aria-busy>
      <h3>{question}</h3>
      {reply ? <Markdown text={reply} /> : <p className={styles.waiting}>{t('ask.waiting')}</p>}
      <footer />
    </article>
  );
}

interface FollowUpsProps {
  detail: RunDetail;
  followUps: readonly FollowUp[];
  /** Of each reply. */
  checked: readonly CheckedText[];
}

export function FollowUps({ detail, followUps, checked }: FollowUpsProps): ReactNode {
  const { t } = useTranslation('answer');
  const { pending } = useAsking(detail.id);
  if (followUps.length === 0 && !pending) return null;
  return (
    <section className={styles.thread} aria-label={t('ask.title')} aria-live="polite">
      {followUps.map(
        (followUp, index) =>
          checked[index] && (
            <Reply key={index} followUp={followUp} checked={checked[index]} detail={detail} />
          ),
      )}
      {pending && <Pending {...pending} />}
    </section>
  );
}

export function QuestionBox({
  id,
  field,
}: {
  id: string;
  field: RefObject<HTMLTextAreaElement | null>;
}): ReactNode {
  const { t } = useTranslation('answer');
  const { draft, pending, error } = useAsking(id);
  const code = errorData(error)?.code;
  useCommands(t('title'), [
    { label: t('ask.label'), icon: MessageCircleQuestion, shortcut: 'a', run: () => field.current?.focus() },
  ]);
  return (
    <div className={styles.dock}>
      {error !== undefined && (
        <Callout
          tone="danger"
          actions={
            (code === 'model-not-set-up' || code === 'question-model-not-chosen') && (
              <LinkButton size="sm" href={paths.settings('models')}>
                {t('ask.settings')}
              </LinkButton>
            )
          }
        >
          {errorText(error)}
        </Callout>
      )}
      <div className={styles.box}>
        <textarea
          ref={field}
          rows={1}
          aria-label={t('ask.label')}
          placeholder={t('ask.placeholder')}
          value={draft}
          onChange={({ target }) => changeAsking(id, { draft: target.value, error: undefined })}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing) return;
            if (event.key === 'Escape' && pending) pending.cancel();
            else if (event.key === 'Escape') event.currentTarget.blur();
            if (event.key !== 'Enter' || event.shiftKey) return;
            event.preventDefault();
            void ask(id);
          }}
        />
        {pending ? (
          <IconButton
            variant="secondary"
            icon={Square}
            label={t('ask.stop')}
            shortcut="escape"
            onClick={pending.cancel}
          />
        ) : (
          <IconButton
            variant={draft.trim() ? 'primary' : 'ghost'}
            icon={ArrowUp}
            label={t('ask.send')}
            shortcut="enter"
            onClick={() => {
              field.current?.focus();
              void ask(id);
            }}
          />
        )}
      </div>
    </div>
  );
}
