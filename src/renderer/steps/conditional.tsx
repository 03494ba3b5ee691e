import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listOrEmpty } from '../../main/chain/json.ts';
import { Badge } from '../components/badge.tsx';
import { Card, Item, Muted } from '../components/layout.tsx';
import { StatusIcon } from '../components/status.tsx';
import { Code } from '../components/text-block.tsx';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';
import { Readable } from '../screens/run/step/readable.tsx';
import { conditionalBranches } from './conditional-branches.ts';

export function ConditionalResult({ execution, step }: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  const { next_step: next, matched_condition: matched, condition_errors: errors } = fieldsOf(execution);
  if (matched === undefined) return <Readable text={resultOf(execution)} />;
  const condition = matched === '(default)' ? null : asText(matched);
  const offered = conditionalBranches(step);
  const written = offered.findIndex((branch) => branch.condition === condition);
  const branches = written < 0 ? [...offered, { condition, to: next }] : offered;
  const taken = written < 0 ? branches.length - 1 : written;
  const faults = listOrEmpty(errors).map(asText);
  return (
    <Card>
      {branches.map((branch, index) => (
        <Item
          key={index}
          icon={<StatusIcon status={index === taken ? 'succeeded' : 'skipped'} />}
          title={branch.condition === null ? t('branch.otherwise') : <Code>{branch.condition}</Code>}
          actions={
            <>
              {index === taken && <Badge tone="success">{t('branch.taken')}</Badge>}
              <Muted>
                {typeof branch.to === 'number' ? t('branch.to', { step: branch.to }) : t('branch.none')}
              </Muted>
            </>
          }
        />
      ))}
      {faults.map((fault, index) => (
        <Item
          key={`fault ${index}`}
          icon={<StatusIcon status="warning" />}
          title={t('branch.unevaluated')}
          detail={fault}
        />
      ))}
    </Card>
  );
}
