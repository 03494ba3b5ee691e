import {
  Archive,
  ArrowLeftRight,
  Download,
  Ellipsis,
  Eye,
  FileDiff,
  FileText,
  FolderSearch,
  ShieldCheck,
  Unlink,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client, perform } from '../../api/client.ts';
import { Badge, type Tone } from '../../components/badge.tsx';
import { Button, IconButton } from '../../components/button.tsx';
import { showDialog } from '../../components/dialog.tsx';
import { Item, Muted } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { useFormat } from '../../lib/format.ts';
import { adoptStoredCopy, detachFile, locateFile, saveCopy, type ChainFile } from './actions.ts';
import { FileChangesDialog } from './file-changes.tsx';
import { FilePath } from './file-path.tsx';
import { FileTextDialog } from './file-text.tsx';

const tones: Record<ChainFile['state'], Tone> = {
  same: 'neutral',
  changed: 'warning',
  missing: 'danger',
  unapproved: 'danger',
};

export function showFileText(chainId: string, name: string): void {
  showDialog((close) => <FileTextDialog chainId={chainId} name={name} onClose={close} />);
}

export function showFileChanges(chainId: string, name: string): void {
  showDialog((close) => <FileChangesDialog chainId={chainId} name={name} onClose={close} />);
}

interface FileRowProps {
  chainId: string;
  file: ChainFile;
  tokens?: number | null;
  /** Preflight says "Unchanged" too, and its findings hold the fixes. */
  inPreflight?: boolean;
  /** Gives the next run another file in this one's place. */
  onSwap?: () => void;
  /** In place of showing today's text. */
  onShowText?: () => void;
}

/** One of a chain's own files, as a row of a card. */
export function FileRow({ chainId, file, tokens, inPreflight, onSwap, onShowText }: FileRowProps): ReactNode {
  const { t } = useTranslation(['library', 'common']);
  const format = useFormat();
  const { name, path, state, sizeBytes, hasStoredCopy } = file;
  const isReadable = hasStoredCopy || state === 'same' || state === 'changed';
  const figures = [
    sizeBytes !== null && format.bytes(sizeBytes),
    tokens && t('common:count.tokens', { count: tokens }),
  ].filter(Boolean);
  const entries = [
    state === 'changed' &&
      path !== null &&
      hasStoredCopy && {
        label: t('files.showChanges'),
        icon: FileDiff,
        run: () => showFileChanges(chainId, name),
      },
    state === 'unapproved' && {
      label: t('files.approve'),
      icon: ShieldCheck,
      run: () => perform(() => client.files.approve({ chainId, name })),
    },
    isReadable && { label: t('files.saveCopy'), icon: Download, run: () => saveCopy(chainId, name) },
    {
      label: t(state === 'missing' ? 'files.locate' : 'files.replace'),
      icon: FolderSearch,
      run: () => locateFile(chainId, name),
    },
    path !== null &&
      hasStoredCopy && {
        label: t('files.adoptCopy'),
        icon: Archive,
        run: () => adoptStoredCopy(chainId, name),
      },
    { label: t('files.detach'), icon: Unlink, danger: true, run: () => detachFile(chainId, name) },
  ].filter((entry) => entry !== false);

  return (
    <Item
      icon={<FileText />}
      title={
        <>
          {name} <Muted>{figures.join(' · ')}</Muted>
          {(state !== 'same' || inPreflight) && (
            <Badge tone={tones[state]}>{t(`files.state.${state}`)}</Badge>
          )}
        </>
      }
      detail={path === null ? t('files.inLibrary') : <FilePath path={path} />}
      actions={
        <>
          {state === 'missing' && !inPreflight && (
            <Button size="sm" onClick={() => locateFile(chainId, name)}>
              {t('files.locate')}
            </Button>
          )}
          {isReadable && (
            <Button
              variant="ghost"
              size="sm"
              icon={Eye}
              aria-label={t('files.textOf', { name })}
              onClick={onShowText ?? (() => showFileText(chainId, name))}
            >
              {t('files.text')}
            </Button>
          )}
          {onSwap && (
            <Button
              variant="ghost"
              size="sm"
              icon={ArrowLeftRight}
              aria-label={t('files.swapNamed', { name })}
              title={t('files.swapNamed', { name })}
              onClick={onSwap}
            >
              {t('files.swap')}
            </Button>
          )}
          <Menu entries={entries}>
            <IconButton size="sm" icon={Ellipsis} label={t('files.actions', { name })} />
          </Menu>
        </>
      }
    />
  );
}
