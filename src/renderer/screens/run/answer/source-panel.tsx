// What opens beside the answer: a file, or one value with the place that holds it.
import { ChevronDown, ChevronUp, MessageCircleQuestion, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, IconButton } from '../../../components/button.tsx';
import { EmptyState } from '../../../components/states.tsx';
import type { RunDetail } from '../use-run.ts';
import {
  claimAfter,
  claimBefore,
  closePanel,
  openClaim,
  openSource,
  useOpenPlace,
  verdictOn,
  type Claim,
} from './claims.ts';
import { usePlaceWords } from './place-words.ts';
import styles from './source-panel.module.css';
import { SourceView } from './source-view.tsx';

function Panel({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { t } = useTranslation('answer');
  return (
    <aside className={styles.panel} aria-label={t('panel.label')}>
      <header>
        <h2 aria-live="polite">{title}</h2>
        {actions}
        <IconButton size="sm" icon={X} label={t('panel.close')} shortcut="escape" onClick={closePanel} />
      </header>
      {children}
    </aside>
  );
}

export function FilePanel({ detail, name }: { detail: RunDetail; name: string }): ReactNode {
  return (
    <Panel title={name}>
      <SourceView detail={detail} file={name} />
    </Panel>
  );
}

interface ClaimPanelProps {
  detail: RunDetail;
  claim: Claim;
  claims: readonly Claim[];
  onAsk: (question: string) => void;
}

export function ClaimPanel({ detail, claim, claims, onAsk }: ClaimPanelProps): ReactNode {
  const { t } = useTranslation('answer');
  const placeOf = usePlaceWords(detail.files);
  const { mark, state, kind } = claim;
  // A page is offered once, by its best line.
  const sources = (claim.lookalikes ?? claim.sources).filter(
    (one, at, all) => one.page === null || all.findIndex((other) => placeOf(other) === placeOf(one)) === at,
  );
  const index = Math.min(useOpenPlace().source, sources.length - 1);
  const source = sources[index];
  const value = claim.text.replaceAll('*', '');
  const hasPictures = detail.files.some((file) => file.kind === 'image');
  return (
    <Panel
      title={value}
      actions={
        <>
          <span className={styles.position}>
            {t('panel.position', { at: mark + 1, total: claims.length })}
          </span>
          <IconButton
            size="sm"
            icon={ChevronUp}
            label={t('step.previous')}
            shortcut="k"
            repeats
            onClick={() => openClaim(claimBefore(claims, mark))}
          />
          <IconButton
            size="sm"
            icon={ChevronDown}
            label={t('step.next')}
            shortcut="j"
            repeats
            onClick={() => openClaim(claimAfter(claims, mark))}
          />
        </>
      }
    >
      {source ? (
        <>
          <div className={styles.finding}>
            <div className={styles.places}>
              <span data-state={state}>{t(`panel.${verdictOn(claim)}`)}</span>
              {sources.map((one, at) => (
                <button
                  key={at}
                  type="button"
                  title={one.text}
                  aria-pressed={at === index}
                  onClick={() => openSource(at)}
                >
                  {placeOf(one, sources[at - 1])}
                </button>
              ))}
            </div>
            {source.page !== null && (
              <blockquote>{source.text.replace(/(?<!\$) {2,}/g, '\u2003')}</blockquote>
            )}
          </div>
          <SourceView detail={detail} file={source.file} range={source} />
        </>
      ) : (
        <EmptyState
          icon={SearchX}
          title={t('panel.absent')}
          description={
            <>
              {t(kind === 'quotation' ? 'panel.absentWords' : 'panel.absentValue')}{' '}
              {hasPictures && t('panel.pictures')}
            </>
          }
        >
          <Button icon={MessageCircleQuestion} onClick={() => onAsk(t('ask.whence', { value }))}>
            {t('panel.ask')}
          </Button>
        </EmptyState>
      )}
    </Panel>
  );
}
