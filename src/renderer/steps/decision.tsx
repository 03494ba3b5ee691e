import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { objectOrEmpty } from '../../main/chain/care.ts';
import { listOrEmpty, type JsonObject } from '../../main/chain/json.ts';
import type { Execution } from '../../main/log/run-view.ts';
import { Badge } from '../components/badge.tsx';
import { Card, Item } from '../components/layout.tsx';
import { Paged } from '../components/paged.tsx';
import { asText, fieldsOf, type PassProps } from '../screens/run/step/props.ts';

function valueText({ value, level }: JsonObject, t: TFunction<'choosing'>): string {
  if (typeof value === 'boolean') return t(value ? 'decision.yes' : 'decision.no');
  if (typeof value === 'number') return `${asText(level)} (${value.toFixed(2)})`;
  return asText(value) || t('decision.refused');
}

function sureness({ probability, confidence }: JsonObject, t: TFunction<'choosing'>): string | undefined {
  const share = probability ?? confidence;
  if (typeof share !== 'number') return undefined;
  const percent = Math.round(share * 100);
  return t(probability === undefined ? 'decision.confidence' : 'decision.probability', { percent });
}

export function DecisionResult({ step, execution }: PassProps): ReactNode {
  const { t } = useTranslation('choosing');
  const asked = listOrEmpty(objectOrEmpty(step.json.step_config).questions).map(objectOrEmpty);
  return (
    <Card>
      <Paged items={Object.entries(objectOrEmpty(fieldsOf(execution).answers))}>
        {([name, given]) => {
          const answer = objectOrEmpty(given);
          return (
            <Item
              key={name}
              title={asText(asked.find((question) => question.name === name)?.instructions) || name}
              detail={[name, sureness(answer, t)].filter(Boolean).join(' · ')}
              actions={
                <>
                  {answer.uncertain === true && (
                    <Badge tone="warning">
                      {t(answer.fallback_applied ? 'decision.fallback' : 'decision.uncertain')}
                    </Badge>
                  )}
                  <strong>{valueText(answer, t)}</strong>
                </>
              }
            />
          );
        }}
      </Paged>
    </Card>
  );
}

export function decisionCaveat(execution: Execution, t: TFunction<'runs'>): string | undefined {
  const names = listOrEmpty(fieldsOf(execution).uncertain_questions).map(asText).join(', ');
  return names && execution.outcome ? t('decision.caveat', { ns: 'choosing', names }) : undefined;
}
