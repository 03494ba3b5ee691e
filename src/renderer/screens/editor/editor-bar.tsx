import { useQuery } from '@tanstack/react-query';
import {
  Eraser,
  FileDiff,
  History,
  ListChecks,
  ListOrdered,
  Play,
  Redo2,
  Save,
  Undo2,
  WandSparkles,
  Braces,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { contentOf, textOf } from '../../../main/chain/editing/content.ts';
import { stepsOf } from '../../../main/chain/editing/steps.ts';
import { withTypedSteps } from '../../../main/chain/editing/structure.ts';
import { jsonEqual } from '../../../main/chain/json.ts';
import { api } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Segmented } from '../../components/field.tsx';
import { Menu } from '../../components/menu.tsx';
import { toast } from '../../components/toast.tsx';
import { Tooltip } from '../../components/tooltip.tsx';
import { useCommands, type Command } from '../../lib/commands.ts';
import { navigate, paths } from '../../lib/route.ts';
import { showTestDialog } from '../examples/test-dialog.tsx';
import { startRun, useIsStarting } from '../preflight/start-run.ts';
import { ChainChanges } from '../versions/chain-changes.tsx';
import { useEditor } from './context.ts';
import styles from './editor.module.css';
import { ProblemList } from './problem-list.tsx';
import { withDetails } from './session.ts';
import { useStepActions } from './step-actions.ts';

export type View = 'form' | 'json';

function useChainCommands(): Command[] {
  const { t } = useTranslation('editor');
  const { session, chain } = useEditor();
  const { saved, document, details, isChanged } = session;
  const { closeGaps } = useStepActions();
  const isReadable = session.work.content.parsed !== null;

  function showChanges(): void {
    if (!saved) return;
    const before = withDetails(contentOf(saved.version.text).document, saved);
    const after = withDetails(document, { ...details, name: details.name.trim() || saved.name });
    showDialog((close) => (
      <Dialog title={t('unsavedChanges')} wide onClose={close}>
        <ChainChanges before={before} after={after} />
      </Dialog>
    ));
  }

  function convert(): void {
    const isLegacy = !jsonEqual(withTypedSteps(document), document);
    if (isLegacy) session.editDocument(withTypedSteps);
    toast(t(isLegacy ? 'converted' : 'nothingToConvert'));
  }

  return [
    { label: t('showChanges'), icon: FileDiff, disabled: !saved || !isChanged, run: showChanges },
    {
      label: t('versions.heading'),
      icon: History,
      disabled: !saved,
      run: () => saved && navigate(paths.chain(saved.id, { tab: 'versions' })),
    },
    {
      label: t('closeGaps'),
      icon: ListOrdered,
      disabled: !isReadable || stepsOf(chain).every(({ number }, index) => number === index + 1),
      run: closeGaps,
    },
    { label: t('convert'), icon: WandSparkles, disabled: !isReadable, run: convert },
    { label: t('discard'), icon: Eraser, danger: true, disabled: !isChanged, run: session.discard },
  ];
}

/** Tests the work as it stands, unsaved. Only a chain that has examples shows it. */
function TestButton({ chainId }: { chainId: string }): ReactNode {
  const { t } = useTranslation('examples');
  const { session, problems } = useEditor();
  const hasExamples = Boolean(
    useQuery(api.examples.list.queryOptions({ input: { chainId } })).data?.examples.length,
  );
  const test = {
    label: t('test.title'),
    icon: ListChecks,
    disabled: problems.some(({ isFault }) => isFault),
    run: () =>
      showTestDialog({
        chainId,
        draft: session.isChanged ? textOf(session.work.content) : undefined,
        showsScores: true,
      }),
  };
  useCommands(t('title'), hasExamples ? [test] : []);
  if (!hasExamples) return null;
  return (
    <Tooltip content={test.label}>
      <Button
        className={styles.run}
        icon={test.icon}
        aria-label={t('test.start')}
        disabled={test.disabled}
        onClick={test.run}
      >
        <span>{t('test.start')}</span>
      </Button>
    </Tooltip>
  );
}

interface EditorBarProps {
  view: View;
  onView: (view: View) => void;
  /** Whether the problems are those of the work as it stands. */
  isChecked: boolean;
}

export function EditorBar({ view, onView, isChecked }: EditorBarProps): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  const { session, problems } = useEditor();
  const { saved, isChanged, isSaving } = session;
  const [showsProblems, setShowsProblems] = useState(false);
  const isStarting = useIsStarting(saved?.id ?? '');
  const more = useChainCommands();

  function save(then?: (chainId: string) => void): void {
    if (isSaving) return;
    if (saved && !isChanged) return then?.(saved.id);
    if (isChecked && problems.some(({ isFault }) => isFault)) return setShowsProblems(true);
    session.save(then);
  }

  const undo = {
    label: t('common:undo'),
    icon: Undo2,
    shortcut: 'mod+z',
    disabled: !session.canUndo,
    run: session.undo,
  };
  const redo = {
    label: t('redo'),
    icon: Redo2,
    shortcut: 'mod+shift+z',
    disabled: !session.canRedo,
    run: session.redo,
  };
  const runLabel = isChanged || !saved ? t('saveAndRun') : t('common:run');
  useCommands(t('title'), [
    { label: t('common:save'), icon: Save, shortcut: 'mod+s', run: () => save() },
    { label: runLabel, icon: Play, shortcut: 'mod+enter', run: () => save(startRun) },
    {
      label: t('views.toggle'),
      icon: Braces,
      shortcut: 'mod+j',
      run: () => onView(view === 'form' ? 'json' : 'form'),
    },
    undo,
    redo,
    ...more,
  ]);

  return (
    <>
      <ProblemList isCurrent={isChecked} open={showsProblems} onOpenChange={setShowsProblems} />
      <Segmented
        label={t('views.label')}
        value={view}
        options={[
          { value: 'form', label: t('views.form') },
          { value: 'json', label: 'JSON' },
        ]}
        onChange={onView}
      />
      <div>
        {[undo, redo].map(({ run, ...command }) => (
          <IconButton key={command.shortcut} {...command} repeats onClick={run} />
        ))}
        <Menu entries={more} />
      </div>
      {saved && <TestButton chainId={saved.id} />}
      <Tooltip content={runLabel} shortcut="mod+enter">
        <Button
          className={styles.run}
          icon={Play}
          aria-label={t('common:run')}
          busy={isStarting}
          onClick={() => save(startRun)}
        >
          <span>{t('common:run')}</span>
        </Button>
      </Tooltip>
      <Tooltip content={t('saveHint')} shortcut="mod+s">
        <Button variant="primary" busy={isSaving} disabled={saved && !isChanged} onClick={() => save()}>
          {t('common:save')}
        </Button>
      </Tooltip>
    </>
  );
}
