import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, queryClient, type Inputs } from '../../api/client.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Callout } from '../../components/status.tsx';
import { askToNotify } from '../../lib/notify.ts';
import { navigate, paths } from '../../lib/route.ts';
import { Findings } from '../preflight/findings.tsx';
import type { ReadingForm } from '../preflight/run-options.ts';
import type { PreflightReport } from '../preflight/start-run.ts';

const mutationKey = api.runs.start.mutationKey();

type Request = Inputs['runs']['start']['request'];

function HeldBack({
  request: asked,
  first,
  onClose,
}: {
  request: Request;
  first: PreflightReport;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation('runs');
  const [reading, setReading] = useState<ReadingForm>();
  const request = { ...asked, ...reading };
  const { data: report = first } = useQuery(
    api.preflight.check.queryOptions({ input: request, gcTime: 0, placeholderData: keepPreviousData }),
  );
  const start = useMutation(
    api.runs.start.mutationOptions({
      onSuccess(outcome) {
        if (!outcome.started) return;
        onClose();
        navigate(paths.run(outcome.id));
      },
    }),
  );
  const findings = report.findings.filter(({ severity }) => severity !== 'note');
  return (
    <Dialog
      wide
      title={t(report.ok ? 'held.warned' : 'held.blocked')}
      onClose={onClose}
      submit={{
        label: t('resume' in request ? 'actions.resume' : 'held.run'),
        disabled: !report.ok,
        busy: start.isPending,
        run: () => start.mutate({ request, seen: findings.map(({ key }) => key) }),
      }}
    >
      {findings.length > 0 ? (
        <Findings
          report={{ ...report, findings }}
          onReading={'resume' in asked ? undefined : (changes) => setReading({ ...reading, ...changes })}
        />
      ) : (
        <Callout tone="success">{t('held.ready')}</Callout>
      )}
    </Dialog>
  );
}

export interface Launcher {
  launch: (request: Request) => void;
  isLaunching: boolean;
  /** For the caller to render. The shared dialog would not do: the fixes open their own dialogs there. */
  dialog: ReactNode;
}

/** Repeats or resumes a run in one click. If preflight has something new to say, it says so in a dialog first. */
export function useLaunch(): Launcher {
  const { mutate, reset, isPending, data, variables } = useMutation(
    api.runs.start.mutationOptions({
      onSuccess: (outcome) => outcome.started && navigate(paths.run(outcome.id)),
    }),
  );
  return {
    isLaunching: isPending,
    dialog: data?.started === false && variables && (
      <HeldBack request={variables.request} first={data.report} onClose={reset} />
    ),
    launch(request) {
      askToNotify();
      if (!queryClient.isMutating({ mutationKey })) mutate({ request });
    },
  };
}
