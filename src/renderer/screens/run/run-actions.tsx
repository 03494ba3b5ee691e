import { useQuery } from '@tanstack/react-query';
import {
  ChevronDown,
  FileClock,
  GitCompareArrows,
  LibraryBig,
  Pause,
  Play,
  RotateCw,
  Square,
  Wallet,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { topScope } from '../../../main/log/events.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { api, client, perform } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Menu } from '../../components/menu.tsx';
import { Picker } from '../../components/picker.tsx';
import { useCommands, type Command } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths } from '../../lib/route.ts';
import { compareRuns, nameOf, useRunCommands } from '../runs/actions.ts';
import { askForBudget } from './budget-dialog.tsx';
import { useLaunch } from './launch.tsx';
import { hasChain } from './progress.ts';
import styles from './run.module.css';
import type { Run } from './use-run.ts';

function CommandButton({
  command,
  ...look
}: {
  command: Command;
  variant?: 'primary' | 'secondary';
  busy?: boolean;
}): ReactNode {
  return (
    <Button icon={command.icon} disabled={command.disabled} onClick={command.run} {...look}>
      {command.label}
    </Button>
  );
}

function LiveControls({ run: { detail, view } }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const { id } = detail;
  const pause: Command =
    view.status === 'paused'
      ? { label: t('actions.continue'), icon: Play, run: () => perform(() => client.runs.continue({ id })) }
      : { label: t('actions.pause'), icon: Pause, run: () => perform(() => client.runs.pause({ id })) };
  const cancel: Command = {
    label: t('actions.cancel'),
    icon: Square,
    run: () => perform(() => client.runs.cancel({ id })),
  };
  useCommands(t('run'), [pause, cancel]);
  return (
    <>
      <CommandButton command={pause} variant={view.status === 'paused' ? 'primary' : 'secondary'} />
      <CommandButton command={cancel} />
    </>
  );
}

function Repeats({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const { launch, isLaunching, dialog } = useLaunch();
  const { id, budget, chainToday } = run.detail;
  const canResume = run.detail.isResumable;
  const isOutOfBudget = run.view.chains.get(topScope)?.stop?.reason === 'budget';
  const same: Command = {
    label: t('actions.sameInputs'),
    icon: RotateCw,
    shortcut: 'r',
    disabled: !hasChain(run),
    run: () => launch({ rerun: id }),
  };
  const latest: Command = {
    label: t('actions.latest'),
    icon: FileClock,
    shortcut: 'shift+r',
    disabled: !chainToday,
    run: () => launch({ rerun: id, latest: true }),
  };
  const withBudget: Command = {
    label: t('actions.resumeWithBudget'),
    icon: Wallet,
    run: () =>
      askForBudget({ budget, spent: run.detail, resume: (more) => launch({ resume: id, budget: more }) }),
  };
  const resume: Command = { label: t('actions.resume'), icon: Play, run: () => launch({ resume: id }) };
  const others = canResume ? [same, latest, withBudget] : [same, latest];
  useCommands(t('run'), canResume ? [resume, ...others] : others);
  if (same.disabled && latest.disabled) return null;
  const variant = canResume ? 'secondary' : 'primary';
  return (
    <>
      {canResume && (
        <CommandButton command={isOutOfBudget ? withBudget : resume} variant="primary" busy={isLaunching} />
      )}
      {dialog}
      <div className={styles.split}>
        <CommandButton
          command={{ ...(same.disabled ? latest : same), label: t('actions.again') }}
          variant={variant}
          busy={isLaunching && !canResume}
        />
        <Menu entries={others}>
          <Button variant={variant} icon={ChevronDown} aria-label={t('actions.otherWays')} />
        </Menu>
      </div>
    </>
  );
}

function ComparePicker({ run: { detail } }: { run: Run }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const format = useFormat();
  const [open, setOpen] = useState(false);
  const { data } = useQuery(api.runs.list.queryOptions({ input: { chainId: detail.chainId ?? undefined } }));
  const others = data?.runs.filter(({ id }) => id !== detail.id) ?? [];
  const label = t('actions.compareWith');
  useCommands(t('run'), [
    { label, icon: GitCompareArrows, shortcut: 'c', disabled: others.length === 0, run: () => setOpen(true) },
  ]);
  if (others.length === 0) return null;
  return (
    <Picker
      label={label}
      open={open}
      onOpenChange={setOpen}
      options={others.map((other) => ({
        value: other.id,
        label: [format.dateTime(other.startedAt), other.note || (detail.chainId ? '' : nameOf(other))]
          .filter(Boolean)
          .join(' · '),
        detail: t(`common:status.${other.status}`),
      }))}
      onPick={(picked) => compareRuns(detail, others.find(({ id }) => id === picked) ?? detail)}
    >
      <IconButton icon={GitCompareArrows} label={label} shortcut="c" />
    </Picker>
  );
}

/** The buttons in a run's bar, which are also its commands in the palette. */
export function RunActions({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation('runs');
  const { chainId, chainToday, isControllable } = run.detail;
  const { pin, exports, remove } = useRunCommands(run.detail);
  const own = [
    {
      label: t('actions.openChain'),
      icon: LibraryBig,
      disabled: !chainToday,
      run: () => navigate(paths.chain(chainId ?? '')),
    },
    { ...pin, shortcut: 'p' },
  ];
  useCommands(t('run'), [...own, ...exports, remove]);
  return (
    <>
      {!isLive(run.status) && <ComparePicker run={run} />}
      <Menu entries={[...own, 'separator', ...exports, 'separator', remove]} />
      {isLive(run.status) ? isControllable && <LiveControls run={run} /> : <Repeats run={run} />}
    </>
  );
}
