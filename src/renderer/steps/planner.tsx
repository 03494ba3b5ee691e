import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { listOrEmpty } from '../../main/chain/json.ts';
import { topScope } from '../../main/log/events.ts';
import { Button } from '../components/button.tsx';
import { Card, Item, Muted } from '../components/layout.tsx';
import { StatusIcon } from '../components/status.tsx';
import { navigate, paths } from '../lib/route.ts';
import { executionState, latestPasses } from '../screens/run/progress.ts';
import { asText, fieldsOf, resultOf, type PassProps } from '../screens/run/step/props.ts';

const longestGlimpse = 160;

/** The chosen actions in their order, each with how its step stands. */
export function PlannerResult({ run, execution }: PassProps): ReactNode {
  const { t } = useTranslation('choosing');
  const { actions, step_numbers: numbers } = fieldsOf(execution);
  const names = listOrEmpty(actions).map(asText);
  if (names.length === 0) return <Muted>{t('planner.none')}</Muted>;
  const passes = latestPasses(run, execution.scope);
  return (
    <Card>
      {names.map((name, index) => {
        const pass = passes.get(Number(listOrEmpty(numbers)[index]));
        return (
          <Item
            key={name}
            icon={<StatusIcon status={pass ? executionState(run, pass) : 'pending'} />}
            title={name}
            detail={pass && resultOf(pass).slice(0, longestGlimpse).toWellFormed()}
            actions={
              pass?.scope === topScope && (
                <Button
                  size="sm"
                  onClick={() => navigate(paths.run(run.detail.id, { tab: 'steps', step: pass.step }))}
                >
                  {t('planner.step', { number: pass.step })}
                </Button>
              )
            }
          />
        );
      })}
    </Card>
  );
}
