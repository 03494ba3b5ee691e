import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Execution } from '../../main/log/run-view.ts';
import { Muted, Stack } from '../components/layout.tsx';
import type { PassProps } from '../screens/run/step/props.ts';
import { DataResult } from './data-result.tsx';

export function endingCaveat({ step, outcome }: Execution, t: TFunction<'runs'>): string | undefined {
  const reason = outcome?.ends?.reason;
  return outcome && t(reason ? 'step.endedBecause' : 'step.ended', { step, reason: reason ?? '' });
}

export function TerminateResult(props: PassProps): ReactNode {
  const { t } = useTranslation('runs');
  return (
    <Stack>
      <Muted>{endingCaveat(props.execution, t)}</Muted>
      <DataResult {...props} />
    </Stack>
  );
}
