// A run that has ended, as a document: the answer, what it came from, and the questions about it.
import { useQuery } from '@tanstack/react-query';
import { ChevronDown, ChevronUp, FileText, Image, SearchX, X } from 'lucide-react';
import { useId, useMemo, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { finalAnswer } from '../../../../main/log/answer.ts';
import { api } from '../../../api/client.ts';
import { CopyButton } from '../../../components/copy-save.tsx';
import { Muted } from '../../../components/layout.tsx';
import { useCommands } from '../../../lib/commands.ts';
import type { Run, RunDetail } from '../use-run.ts';
import styles from './answer.module.css';
import { changeAsking } from './asking.ts';
import { MarkedText } from './checked-text.tsx';
import {
  claimAfter,
  claimBefore,
  closePanel,
  openClaim,
  openFile,
  useCheckedTexts,
  useOpenPlace,
  type Claim,
} from './claims.ts';
import { FollowUps, QuestionBox } from './follow-ups.tsx';
import { formatted, HandOn } from './hand-on.tsx';
import { ClaimPanel, FilePanel } from './source-panel.tsx';
import { Tally } from './tally.tsx';

function useStepping(claims: readonly Claim[], isOpen: boolean): void {
  const { t } = useTranslation('answer');
  const { mark } = useOpenPlace();
  const doubtful = claims.filter(({ state }) => state !== 'found');
  const disabled = claims.length === 0;
  useCommands(t('title'), [
    {
      label: t('step.next'),
      icon: ChevronDown,
      shortcut: 'j',
      disabled,
      run: () => openClaim(claimAfter(claims, mark)),
    },
    {
      label: t('step.previous'),
      icon: ChevronUp,
      shortcut: 'k',
      disabled,
      run: () => openClaim(claimBefore(claims, mark)),
    },
    {
      label: t('step.nextDoubtful'),
      icon: SearchX,
      shortcut: 'shift+j',
      disabled: doubtful.length === 0,
      run: () => openClaim(claimAfter(doubtful, mark)),
    },
    { label: t('panel.close'), icon: X, shortcut: 'escape', disabled: !isOpen, run: closePanel },
  ]);
}

/** The task and the files. */
function Origin({ detail: { task, files } }: { detail: RunDetail }): ReactNode {
  const { t } = useTranslation('answer');
  const { file: open } = useOpenPlace();
  if (!task.trim() && files.length === 0) return null;
  return (
    <div className={styles.origin}>
      {task.trim() && <p>{task.slice(0, 600)}</p>}
      {files.length > 0 && (
        <ul aria-label={t('files')}>
          {files.map(({ name, kind }) => (
            <li key={name}>
              <button
                type="button"
                title={name}
                aria-pressed={name === open}
                data-opens-panel={name === open}
                onClick={() => (name === open ? closePanel() : openFile(name))}
              >
                {kind === 'image' ? <Image /> : <FileText />}
                <span>{name}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

interface DocumentProps {
  run: Run;
  /** What to know before reading the answer. */
  before: ReactNode;
  /** What belongs to the answer, and comes before the questions. */
  after: ReactNode;
  /** The end of the page. */
  children: ReactNode;
}

export function AnswerDocument({ run, before, after, children }: DocumentProps): ReactNode {
  const { t } = useTranslation('answer');
  const { detail } = run;
  const { id } = detail;
  const [titleId, field] = [useId(), useRef<HTMLTextAreaElement>(null)];
  const answer = useMemo(() => finalAnswer(run.view), [run.view]);
  const followUps = useQuery(api.answers.followUps.queryOptions({ input: { id } })).data ?? [];
  const texts = useCheckedTexts(detail, [answer, ...followUps.map((followUp) => followUp.answer)]);
  const [checked, ...replies] = texts;
  const claims = texts.flatMap((text) => text.claims ?? []);
  const open = useOpenPlace();
  const claim = claims[open.mark ?? -1];
  const file = detail.files.find(({ name }) => name === open.file);
  useStepping(claims, Boolean(claim ?? file));
  const isFinal = run.status === 'succeeded';

  function propose(draft: string): void {
    changeAsking(id, { draft });
    field.current?.focus();
  }

  return (
    <div className={styles.layout}>
      <div className={styles.scroll} tabIndex={0}>
        <div className={styles.sheet}>
          <Origin detail={detail} />
          {before}
          {(answer || isFinal) && (
            <section className={styles.answer} aria-labelledby={titleId}>
              <h2 id={titleId} className={isFinal ? 'visually-hidden' : undefined}>
                {t(isFinal ? 'title' : 'last')}
              </h2>
              {answer && checked ? (
                <>
                  <div className={styles.bar}>
                    <div>
                      <Tally checked={checked} />
                    </div>
                    {isFinal ? (
                      <HandOn detail={detail} answer={answer} />
                    ) : (
                      <CopyButton text={answer} asHtml={formatted} />
                    )}
                  </div>
                  <MarkedText checked={checked} files={detail.files} />
                </>
              ) : (
                <Muted>{t('none')}</Muted>
              )}
            </section>
          )}
          {after}
          <FollowUps detail={detail} followUps={followUps} checked={replies} />
          {(answer || followUps.length > 0) && <QuestionBox id={id} field={field} />}
          {children}
        </div>
      </div>
      {claim ? (
        <ClaimPanel detail={detail} claim={claim} claims={claims} onAsk={propose} />
      ) : (
        file && <FilePanel detail={detail} name={file.name} />
      )}
    </div>
  );
}
