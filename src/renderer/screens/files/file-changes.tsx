import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../api/client.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Card, Muted } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { WordDiff } from '../../components/word-diff.tsx';

const mostShown = 60;

/** One side of a hunk: its lines less those that only the other side has. */
const sideOf = (lines: string[], otherSign: '+' | '-'): string =>
  lines
    .filter((line) => !line.startsWith(otherSign))
    .map((line) => line.slice(1))
    .join('\n');

export function FileChangesDialog({
  chainId,
  name,
  onClose,
}: {
  chainId: string;
  name: string;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation('library');
  const changes = useQuery(api.files.changes.queryOptions({ input: { chainId, name } }));
  return (
    <Dialog
      title={t('files.changesTitle', { name })}
      description={t('files.changesHint')}
      wide
      onClose={onClose}
    >
      <Loaded query={changes}>
        {({ hunks, isComplete }) => (
          <>
            {hunks.length > 0 && (
              <Card>
                {hunks.slice(0, mostShown).map(({ newStart, lines }) => (
                  <div key={newStart}>
                    <Muted>{t('files.fromLine', { line: newStart })}</Muted>
                    <WordDiff before={sideOf(lines, '+')} after={sideOf(lines, '-')} />
                  </div>
                ))}
              </Card>
            )}
            {isComplete && hunks.length === 0 && <Callout>{t('files.sameText')}</Callout>}
            {(!isComplete || hunks.length > mostShown) && (
              <Callout tone="warning">{t('files.tooManyChanges')}</Callout>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
