import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Card, Item, Muted } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { Code } from '../../components/text-block.tsx';
import { useFormat } from '../../lib/format.ts';
import { paths } from '../../lib/route.ts';
import { Fix, type FixContext, type ReportedFinding } from './fixes.tsx';
import styles from './preflight.module.css';
import { ReadingOffers } from './reading-offers.tsx';
import { TouchDetails } from './touches.tsx';

/** What is approved is set as code, so that where a command starts and ends is plain. */
function withCode(sentence: string, subject: string): ReactNode {
  const start = sentence.lastIndexOf(subject);
  if (start < 0) return sentence;
  return (
    <>
      {sentence.slice(0, start)}
      <Code>{subject}</Code>
      {sentence.slice(start + subject.length)}
    </>
  );
}

function FindingRow({ finding, context }: { finding: ReportedFinding; context: FixContext }): ReactNode {
  const { t } = useTranslation(['preflight', 'steps']);
  const { problem, remedy } = useFormat().finding(finding);
  const { severity, step, path, approval, seen } = finding;
  const { report, onReading } = context;
  const isAboutFit = finding.code === 'prompt-too-large' || finding.code === 'prompt-may-not-fit';
  const chainId = report.chain.id;
  const touch = report.touches.find(
    ({ kind, subject }) => kind === approval?.kind && subject === approval.subject,
  );
  const place = step !== undefined && [t('steps:step', { number: step }), path].filter(Boolean).join(' › ');
  return (
    <Item
      icon={<StatusIcon status={severity} />}
      title={
        <span className={styles.problem}>{approval ? withCode(problem, approval.subject) : problem}</span>
      }
      detail={
        <>
          {place && (chainId ? <a href={paths.chain(chainId, { tab: 'steps', step })}>{place}</a> : place)}
          {place && ' · '}
          {remedy}
          {seen && severity === 'warning' && <Muted> {t('seenBefore')}</Muted>}
        </>
      }
      actions={chainId && <Fix finding={finding} chainId={chainId} {...context} />}
    >
      {onReading && isAboutFit && report.reading.way === 'whole' && report.reading.offers.length > 0 && (
        <ReadingOffers report={report} onReading={onReading} />
      )}
      {approval && touch && <TouchDetails touch={touch} />}
    </Item>
  );
}

/** What a preflight report has to say, each finding with its fix beside it. */
export function Findings(context: FixContext): ReactNode {
  const { findings } = context.report;
  if (findings.length === 0) return null;
  return (
    <Card>
      <Paged items={findings}>
        {(finding) => <FindingRow key={finding.key} finding={finding} context={context} />}
      </Paged>
    </Card>
  );
}
