import { Eye, FilePlus2, Paperclip, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { perform } from '../../api/client.ts';
import { Badge } from '../../components/badge.tsx';
import { Button, IconButton } from '../../components/button.tsx';
import { Checkbox } from '../../components/field.tsx';
import { Card, Item, Muted, Section } from '../../components/layout.tsx';
import { showDocument } from '../../components/viewer/viewer-dialog.tsx';
import { chooseFiles, nameOf } from '../../lib/choose-files.ts';
import { FileRow } from '../files/file-row.tsx';
import { asChainFile } from './reported-file.ts';
import { givenBesides, swapFile, type RunForm } from './run-options.ts';
import type { ChainRequest, PreflightReport } from './start-run.ts';

interface RunFilesProps {
  request: ChainRequest;
  report: PreflightReport;
  onOptions: (changes: RunForm) => void;
}

export function RunFiles({ request, report: { files }, onOptions }: RunFilesProps): ReactNode {
  const { t } = useTranslation(['preflight', 'library', 'common']);
  const given = request.files ?? [];
  const showText = (name: string): void => showDocument({ request, name });

  async function add(): Promise<void> {
    const picked = await chooseFiles({ multiple: true });
    if (picked.length > 0) onOptions({ files: [...givenBesides(request, picked.map(nameOf)), ...picked] });
  }

  return (
    <Section
      title={t('library:files.title')}
      description={files.length === 0 && t('files.none')}
      actions={
        <Button size="sm" icon={Paperclip} onClick={() => perform(add)}>
          {t('files.add')}
        </Button>
      }
    >
      {files.length > 0 && (
        <Card>
          {files.map((file) => {
            const { name, stands_for, tokens, origin, kind, uses_stored_copy } = file;
            if (origin === 'saved') {
              const ofCopy = uses_stored_copy && file.state !== 'same';
              return (
                <FileRow
                  key={name}
                  chainId={request.chain}
                  file={asChainFile(file)}
                  tokens={tokens}
                  inPreflight
                  onSwap={() => perform(() => swapFile(request.chain, name))}
                  onShowText={ofCopy ? () => showText(name) : undefined}
                />
              );
            }
            return (
              <Item
                key={name}
                icon={<FilePlus2 />}
                detail={stands_for && t('files.standIn', { name: stands_for })}
                title={
                  <>
                    {name} {tokens !== null && <Muted>{t('common:count.tokens', { count: tokens })}</Muted>}{' '}
                    <Badge tone="accent">{t('files.thisRun')}</Badge>
                  </>
                }
                actions={
                  <>
                    {kind !== null && (
                      <Button
                        variant="ghost"
                        size="sm"
                        icon={Eye}
                        aria-label={t('library:files.textOf', { name })}
                        onClick={() => showText(name)}
                      >
                        {t('library:files.text')}
                      </Button>
                    )}
                    <IconButton
                      size="sm"
                      icon={X}
                      label={t('files.remove', { name })}
                      onClick={() => onOptions({ files: givenBesides(request, [stands_for ?? name]) })}
                    />
                  </>
                }
              />
            );
          })}
        </Card>
      )}
      {(request.savedFiles === false ||
        (given.length > 0 && files.some(({ origin }) => origin === 'saved'))) && (
        <Checkbox
          checked={request.savedFiles === false}
          onChange={(leaveOut) => onOptions({ savedFiles: !leaveOut })}
        >
          {t('files.leaveOut')}
        </Checkbox>
      )}
    </Section>
  );
}
