import {
  ChevronDown,
  FileClock,
  LibraryBig,
  ListChecks,
  Pause,
  Play,
  RotateCw,
  SlidersHorizontal,
  Square,
  Wallet,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { topScope } from '../../../main/log/events.ts';
import { isLive } from '../../../main/log/run-status.ts';
import { client, perform } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Menu } from '../../components/menu.tsx';
import { useCommands, type Command } from '../../lib/commands.ts';
import { navigate, paths } from '../../lib/route.ts';
import { keepAsExample } from '../examples/actions.ts';
import { useRunCommands } from '../runs/actions.ts';
import { askForBudget } from './budget-dialog.tsx';
import { askForChanges } from './changes-dialog.tsx';
import { ComparePicker } from './compare-picker.tsx';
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
  const changed: Command = {
    label: t('actions.withChanges'),
    icon: SlidersHorizontal,
    disabled: !hasChain(run),
    run: () => askForChanges({ run, launch }),
  };
  const withBudget: Command = {
    label: t('actions.resumeWithBudget'),
    icon: Wallet,
    run: () =>
      askForBudget({ budget, spent: run.detail, resume: (more) => launch({ resume: id, budget: more }) }),
  };
  const resume: Command = { label: t('actions.resume'), icon: Play, run: () => launch({ resume: id }) };
  const others = canResume ? [same, latest, changed, withBudget] : [same, latest, changed];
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

/** The buttons in a run's bar, which are also its commands in the palette. */
export function RunActions({ run }: { run: Run }): ReactNode {
  const { t } = useTranslation(['runs', 'examples']);
  const { chainId, chainToday } = run.detail;
  const { pin, exports, remove } = useRunCommands(run.detail);
  const own = [
    {
      label: t('actions.openChain'),
      icon: LibraryBig,
      disabled: !chainToday,
      run: () => navigate(paths.chain(chainId ?? '')),
    },
    { ...pin, shortcut: 'p' },
    {
      label: t('examples:keep'),
      icon: ListChecks,
      disabled: !chainToday || run.status !== 'succeeded',
      run: () => keepAsExample(chainId ?? '', run.detail.id),
    },
  ];
  useCommands(t('run'), [...own, ...exports, remove]);
  return (
    <>
      {!isLive(run.status) && <ComparePicker run={run} />}
      <Menu entries={[...own, 'separator', ...exports, 'separator', remove]} />
      {isLive(run.status) ? <LiveControls run={run} /> : <Repeats run={run} />}
    </>
  );
}
