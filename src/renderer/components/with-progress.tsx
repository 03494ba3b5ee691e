import { useStore } from '@nanostores/react';
import { atom, type ReadableAtom } from 'nanostores';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ProgressUpdate } from '../../main/app/streams.ts';
import { Button } from './button.tsx';
import { Dialog, showDialog } from './dialog.tsx';
import { Muted } from './layout.tsx';
import { Progress } from './status.tsx';

interface Shown {
  /** From 0 to 1, if it is known. At 1 it is too late to cancel. */
  share?: number;
  detail?: string;
}

export interface ProgressScreen {
  signal: AbortSignal;
  show(shown: Shown): void;
}

/** Work that ends sooner shows no progress at all. */
const patienceMs = 500;

function ProgressDialog(props: { title: string; shown: ReadableAtom<Shown>; cancel: () => void }): ReactNode {
  const { t } = useTranslation();
  const { share, detail } = useStore(props.shown);
  const isEnding = share === 1;
  return (
    <Dialog
      title={props.title}
      onClose={isEnding ? () => {} : props.cancel}
      actions={
        <Button disabled={isEnding} onClick={props.cancel}>
          {t('cancel')}
        </Button>
      }
    >
      <Progress label={props.title} value={share} />
      {detail && <Muted>{detail}</Muted>}
    </Dialog>
  );
}

/** Does long work under a dialog with a bar and Cancel. Undefined if the user cancels. */
export async function withProgress<Result>(
  title: string,
  work: (screen: ProgressScreen) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  const shown = atom<Shown>({});
  let closeDialog: (() => void) | undefined;
  const timer = setTimeout(() => {
    showDialog((close) => {
      closeDialog = close;
      return <ProgressDialog title={title} shown={shown} cancel={() => controller.abort()} />;
    });
  }, patienceMs);
  try {
    return await work({ signal: controller.signal, show: (now) => shown.set(now) });
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    return undefined;
  } finally {
    clearTimeout(timer);
    closeDialog?.();
  }
}

/** The report at the end of a procedure's stream of progress. */
export async function reportOf<Progress, Report>(
  updates: Promise<AsyncIterable<ProgressUpdate<Progress, Report>>>,
  onProgress: (progress: Progress) => void,
): Promise<Report> {
  for await (const { progress, report } of await updates) {
    if (report !== undefined) return report;
    onProgress(progress as Progress);
  }
  throw new Error('The stream ended without its report.');
}

/** The same for a procedure that reports the share of its work that is done. */
export function follow<Report>(
  screen: ProgressScreen,
  call: (options: { signal: AbortSignal }) => Promise<AsyncIterable<ProgressUpdate<number, Report>>>,
): Promise<Report> {
  return reportOf(call({ signal: screen.signal }), (share) => screen.show({ share }));
}
