import { Clock, Cpu } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLive } from '../../../main/log/run-status.ts';
import { settingsSent } from '../../../main/log/settings-sent.ts';
import { useFormat } from '../../lib/format.ts';
import { Fact, Spending } from './spending.tsx';
import { useNow } from './use-now.ts';
import type { Run } from './use-run.ts';

function Elapsed({ run: { status, view } }: { run: Run }): ReactNode {
  const format = useFormat();
  const isTicking = isLive(status) && view.status === 'running';
  const now = useNow(isTicking);
  const time = view.activeTime + (isTicking ? Math.max(0, now - view.lastEventAt) : 0);
  return <Fact icon={Clock}>{format.duration(isTicking ? Math.ceil(time / 1000) * 1000 : time)}</Fact>;
}

/** The time, the tokens, the cost and the model, as facts. */
export function Effort({ run }: { run: Run }): ReactNode {
  const format = useFormat();
  const model = format.list(settingsSent(run.view).model.filter(Boolean)) || run.detail.model;
  return (
    <>
      <Elapsed run={run} />
      <Spending spend={run.view.spend} />
      {model && run.view.spend.requests > 0 && <Fact icon={Cpu}>{model}</Fact>}
    </>
  );
}
