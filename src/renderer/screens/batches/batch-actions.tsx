import {
  Download,
  FilePlus,
  LibraryBig,
  Play,
  RotateCcw,
  Server,
  Square,
  Trash2,
  Wallet,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client, perform } from '../../api/client.ts';
import { Button } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Checkbox } from '../../components/field.tsx';
import { Menu } from '../../components/menu.tsx';
import { useCommands, type Command } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { navigate, paths } from '../../lib/route.ts';
import { saveFile } from '../../lib/save-file.ts';
import { deleteRuns } from '../runs/actions.ts';
import { addFiles, isOutOfBudget, resumeBatch, resumeWithBudget } from './going-on.tsx';
import { ModelDialog } from './model-dialog.tsx';
import type { Batch } from './use-batch.ts';

function DeleteDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['runs', 'common']);
  const [withRuns, setWithRuns] = useState(false);
  async function remove(): Promise<void> {
    onClose();
    const runs = await client.batches.delete({ id });
    navigate(paths.batches(), { replace: true });
    if (withRuns && runs.length > 0) deleteRuns(runs);
  }
  return (
    <Dialog
      title={t('batch.deleteTitle')}
      description={t('batch.deleteHint')}
      onClose={onClose}
      submit={{ label: t('common:delete'), danger: true, run: () => perform(remove) }}
    >
      <Checkbox checked={withRuns} onChange={setWithRuns}>
        {t('batch.deleteRuns')}
      </Checkbox>
    </Dialog>
  );
}

export function BatchActions({ batch }: { batch: Batch }): ReactNode {
  const { t } = useTranslation('runs');
  const { language } = useFormat();
  const [isExporting, setExporting] = useState(false);
  const { id, status, chainId, over, kind } = batch;
  const isRunning = status === 'running';
  const canResume = status === 'stopped' || status === 'failed';

  const exporting = (format: 'xlsx' | 'csv'): Command => ({
    label: t(`batch.export.${format}`),
    icon: Download,
    run: () =>
      perform(async () => {
        setExporting(true);
        const file = await client.batches.export({ id, format, language }).finally(() => setExporting(false));
        saveFile(file.name, file);
      }),
  });
  const excel = exporting('xlsx');
  const adding: Command[] =
    kind === 'batch' && (over === 'upload' || over === 'files')
      ? [{ label: t(`batch.add.${over}`), icon: FilePlus, disabled: isRunning, run: () => addFiles(batch) }]
      : [];
  const others: Command[] = [
    exporting('csv'),
    ...adding,
    {
      label: t('batch.again'),
      icon: RotateCcw,
      run: () => navigate(paths.batches(undefined, { again: id })),
    },
    {
      label: t('actions.resumeWithBudget'),
      icon: Wallet,
      disabled: !canResume,
      run: () => resumeWithBudget(batch),
    },
    {
      label: t('batch.otherModel'),
      icon: Server,
      disabled: !canResume,
      run: () => showDialog((close) => <ModelDialog batch={batch} onClose={close} />),
    },
    { label: t('actions.openChain'), icon: LibraryBig, run: () => navigate(paths.chain(chainId)) },
    {
      label: t('batch.delete'),
      icon: Trash2,
      danger: true,
      disabled: isRunning,
      run: () => showDialog((close) => <DeleteDialog id={id} onClose={close} />),
    },
  ];
  useCommands(t('batches'), [excel, ...others]);
  return (
    <>
      <Menu entries={others} />
      {isRunning && (
        <Button icon={Square} onClick={() => perform(() => client.batches.cancel({ id }))}>
          {t('batch.stop')}
        </Button>
      )}
      {canResume && (
        <Button
          variant={status === 'stopped' ? 'primary' : 'secondary'}
          icon={Play}
          onClick={() => (isOutOfBudget(batch) ? resumeWithBudget(batch) : resumeBatch({ id }))}
        >
          {t(status === 'failed' ? 'batch.retry' : 'actions.resume')}
        </Button>
      )}
      <Button
        variant={isRunning || status === 'stopped' ? 'secondary' : 'primary'}
        icon={Download}
        busy={isExporting}
        onClick={excel.run}
      >
        {excel.label}
      </Button>
    </>
  );
}
