import {
  Blocks,
  Download,
  FileText,
  Globe,
  Package,
  Plug,
  Puzzle,
  Scale,
  Terminal,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client, perform } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { Code, TextBlock } from '../../components/text-block.tsx';
import type { PreflightReport } from './start-run.ts';

type Touch = PreflightReport['touches'][number];

const icons = {
  program: Terminal,
  command: Terminal,
  server: Plug,
  decision: Scale,
  tool: Wrench,
  host: Globe,
  module: Blocks,
  download: Download,
  skill: Puzzle,
  packages: Package,
  file: FileText,
};

const isKind = (kind: string): kind is Touch['kind'] => Object.hasOwn(icons, kind);

interface TouchRowProps {
  kind: string;
  subject: string;
  /** After the name of the kind. */
  remarks?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Something outside Reprise, by its exact command, address or name. */
export function TouchRow({ kind, subject, remarks, ...rest }: TouchRowProps): ReactNode {
  const { t } = useTranslation('preflight');
  const Icon = isKind(kind) ? icons[kind] : Blocks;
  return (
    <Item
      icon={<Icon />}
      title={<Code>{subject}</Code>}
      detail={
        <>
          {isKind(kind) ? t(`touches.kind.${kind}`) : kind}
          {remarks && ' · '}
          {remarks}
        </>
      }
      {...rest}
    />
  );
}

export function TouchDetails({ touch: { kind, details, unenforced } }: { touch: Touch }): ReactNode {
  const { t } = useTranslation(['preflight', 'programs']);
  const lines = unenforced ? [...details, t('programs:gaps', { gaps: unenforced.join(', ') })] : details;
  if (lines.length === 0) return null;
  return (
    <Disclosure
      title={t('touches.details')}
      detail={lines.length}
      defaultOpen={kind === 'program' || lines.length <= 4}
    >
      <TextBlock mono text={lines.join('\n')} />
    </Disclosure>
  );
}

const mostSteps = 8;

export function Touches({
  chainId,
  report: { touches, model, estimate },
}: {
  chainId: string;
  report: PreflightReport;
}): ReactNode {
  const { t } = useTranslation('preflight');
  const asksModel = estimate.calls.most > 0;
  if (touches.length === 0 && !asksModel)
    return <Section title={t('touches.title')} description={t('touches.nothing')} />;

  function approvalOf({ kind, subject, approval }: Touch): ReactNode {
    if (!approval) return null;
    if (approval.state !== 'approved') return <Badge tone="warning">{t('touches.needsApproval')}</Badge>;
    return (
      <>
        <Badge tone="success">{t('touches.approved')}</Badge>
        <Button
          size="sm"
          onClick={() => perform(() => client.approvals.withdraw({ chainId, things: [{ kind, subject }] }))}
        >
          {t('touches.withdraw')}
        </Button>
      </>
    );
  }

  return (
    <Section title={t('touches.title')}>
      <Card>
        {asksModel && (
          <Item
            icon={<Globe />}
            title={model ? <Code>{model.base_url}</Code> : t('touches.noServerYet')}
            detail={t('touches.modelServer')}
          />
        )}
        {touches.map((touch) => {
          const { kind, subject, label, steps } = touch;
          const where = t(steps.length > 1 ? 'touches.steps' : 'touches.step', {
            steps: steps.slice(0, mostSteps).join(', ') + (steps.length > mostSteps ? ', …' : ''),
          });
          return (
            <TouchRow
              key={`${kind} ${subject}`}
              kind={kind}
              subject={subject}
              remarks={[label, where].filter(Boolean).join(' · ')}
              actions={approvalOf(touch)}
            />
          );
        })}
      </Card>
    </Section>
  );
}
