import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { describe } from '../../../main/messages/index.ts';
import type { FileChoice } from '../../../preload/bridge.ts';
import { client, perform, type Inputs, type Outputs } from '../../api/client.ts';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Card, Item, Muted } from '../../components/layout.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { toast } from '../../components/toast.tsx';
import { reportOf, withProgress } from '../../components/with-progress.tsx';
import { chooseFiles, type PickedFile } from '../../lib/choose-files.ts';
import { currentFormat, useFormat } from '../../lib/format.ts';
import { navigate, paths } from '../../lib/route.ts';
import { i18n } from '../../locales/i18n.ts';

type Report = Outputs['exchange']['import'];

const mostListed = 200;

function summaryOf({ chains, runs }: Report): string {
  const added = [
    chains.added > 0 && i18n.t('count.chains', { count: chains.added }),
    runs.added > 0 && i18n.t('count.runs', { count: runs.added }),
  ].filter((part) => part !== false);
  const known = chains.known + runs.known;
  if (added.length === 0) return i18n.t(known > 0 ? 'library:import.allKnown' : 'library:import.nothing');
  const summary = i18n.t('library:import.added', { things: currentFormat().list(added) });
  return known > 0 ? `${summary} ${i18n.t('library:import.known', { count: known })}` : summary;
}

function ReportDialog({ report, onClose }: { report: Report; onClose: () => void }): ReactNode {
  const { t } = useTranslation('library');
  const format = useFormat();
  const remarks = [
    ...report.failed.map((failure) => ({
      status: 'failed' as const,
      source: failure.source,
      text: describe(failure, format.language),
    })),
    ...report.notes.map((note) => ({
      status: 'note' as const,
      source: note.source,
      text: format.note(note),
    })),
  ];
  return (
    <Dialog
      wide
      title={
        report.failed.length > 0 ? t('import.failed', { count: report.failed.length }) : t('import.remarks')
      }
      description={summaryOf(report)}
      onClose={onClose}
    >
      <Card>
        {remarks.slice(0, mostListed).map(({ status, source, text }, index) => (
          <Item key={index} icon={<StatusIcon status={status} />} title={source} detail={text} />
        ))}
      </Card>
      {remarks.length > mostListed && (
        <Muted>{t('import.more', { count: remarks.length - mostListed })}</Muted>
      )}
    </Dialog>
  );
}

function announce(report: Report): void {
  const { chains, runs } = report;
  // The last one heads the list, with the others under it.
  if (chains.lastId) navigate(paths.chain(chains.lastId));
  else if (runs.lastId) navigate(runs.added + runs.known > 1 ? paths.runs() : paths.run(runs.lastId));
  if (report.failed.length + report.notes.length === 0) toast(summaryOf(report));
  else showDialog((close) => <ReportDialog report={report} onClose={close} />);
}

/** Undefined if the user cancels. What was imported by then stays. */
function importWithProgress(request: Inputs['exchange']['import']): Promise<Report | undefined> {
  return withProgress(i18n.t('library:import.working'), (screen) => {
    screen.show({ detail: i18n.t('library:import.reading') });
    const updates = client.exchange.importWithProgress(request, { signal: screen.signal });
    return reportOf(updates, ({ share, filesDone: done, files: all }) =>
      screen.show({ share, detail: i18n.t('library:import.progress', { done, all }) }),
    );
  });
}

function startImport(request: Inputs['exchange']['import']): void {
  perform(async () => {
    const report = await importWithProgress(request);
    if (report) announce(report);
    else toast(i18n.t('library:import.cancelled'));
  });
}

export function importFiles(picked: PickedFile[]): void {
  if (picked.length === 0) return;
  startImport({
    paths: picked.flatMap((one) => ('path' in one ? one.path : [])),
    files: picked.flatMap((one) =>
      'file' in one ? { path: one.relativePath, file: one.file, modifiedAt: one.file.lastModified } : [],
    ),
  });
}

export function chooseAndImport(choice: FileChoice = {}): void {
  perform(async () => importFiles(await chooseFiles({ multiple: true, ...choice })));
}

export function importFromCare(): void {
  startImport({ care: true });
}
