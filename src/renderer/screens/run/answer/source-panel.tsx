// What opens beside the answer: a file, or one value with the place that holds it.
import { ChevronDown, ChevronUp, MessageCircleQuestion, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button, IconButton } from '../../../components/button.tsx';
import { EmptyState } from '../../../components/states.tsx';
import type { RunDetail } from '../use-run.ts';
import { claimAfter, claimBefore, closePanel, openClaim, type Claim } from './claims.ts';
import { Places, usePlaces } from './places.tsx';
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
  const { mark, kind } = claim;
  const source = usePlaces(detail, claim).shown;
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
            <Places detail={detail} claim={claim} />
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
