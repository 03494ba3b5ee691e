// What a new batch will do, before it starts.
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client, type Outputs } from '../../api/client.ts';
import { LinkButton } from '../../components/button.tsx';
import { Card, Item, Muted } from '../../components/layout.tsx';
import { Callout } from '../../components/status.tsx';
import { useFormat } from '../../lib/format.ts';
import { paths } from '../../lib/route.ts';
import { Findings } from '../preflight/findings.tsx';
import type { ReadingForm } from '../preflight/run-options.ts';
import { rangeText, useReadingSummary } from '../preflight/summary.ts';
import type { PickedSource } from './source.ts';

const labelsShown = 5;

function useScans({ key, kind, source }: PickedSource): Outputs['batches']['scans'] | undefined {
  return useQuery({
    queryKey: ['batch-scans', key],
    queryFn: ({ signal }) => client.batches.scans({ source }, { signal }),
    enabled: kind !== 'table',
    gcTime: 0,
  }).data;
}

/** For beside the button that starts it, from where the rest may be out of sight. */
export function BriefOutlook({ preview, picked }: Omit<OutlookProps, 'onReading'>): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const scans = useScans(picked)?.files;
  const brief = [
    t('common:count.runs', { count: preview.count }),
    scans && t('batch.scans', { count: scans }),
  ];
  return <Muted>{preview.ok ? brief.filter(Boolean).join(' · ') : t('batch.blocked')}</Muted>;
}

function Scans({ picked }: { picked: PickedSource }): ReactNode {
  const { t } = useTranslation('runs');
  const data = useScans(picked);
  if (!data?.files) return null;
  return (
    <Item
      title={t('batch.scans', { count: data.files })}
      detail={t('batch.scanPages', { count: data.pages })}
      actions={
        <LinkButton size="sm" href={paths.settings('scans')}>
          {t('batch.scanLanguages')}
        </LinkButton>
      }
    />
  );
}

interface OutlookProps {
  preview: Outputs['batches']['preview'];
  picked: PickedSource;
  onReading: (changes: ReadingForm) => void;
}

export function Outlook({
  preview: { count, labels, warnings, report },
  picked,
  onReading,
}: OutlookProps): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  const { tokens, cost, calls } = report.estimate;
  const range = ({ least, most }: typeof tokens, show: (amount: number) => string): string =>
    rangeText({ least: least * count, most: most * count }, show);
  // Each file of a batch has pages of its own.
  const reading = { ...report.reading, offers: report.reading.offers.filter(({ pages }) => !pages) };
  const way = useReadingSummary(report);
  const estimate = t('batch.estimate', {
    tokens: range(tokens, format.rough),
    cost: cost ? range(cost, format.dollars) : t('spend.costUnknown').toLowerCase(),
  });
  // What concerns only the first file will be said in its row.
  const findings = report.findings.filter(({ severity, file }) => severity !== 'note' && file !== labels[0]);
  return (
    <>
      <Card>
        <Item
          title={t('common:count.runs', { count })}
          detail={[...labels.slice(0, labelsShown), ...(count > labelsShown ? ['…'] : [])].join(' · ')}
        />
        {calls.most > 0 && (
          <Item title={[estimate, way].filter(Boolean).join(' · ')} detail={t('batch.estimateHint')} />
        )}
        <Scans picked={picked} />
      </Card>
      {warnings.map((warning, index) => (
        <Callout key={index} tone="warning">
          {format.note(warning)}
        </Callout>
      ))}
      <Findings report={{ ...report, reading, findings }} onReading={onReading} />
    </>
  );
}
