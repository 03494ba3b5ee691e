import { useQuery } from '@tanstack/react-query';
import { Download, FileText, Image } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Card, Item } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { Loaded } from '../../components/states.tsx';
import { TextBlock } from '../../components/text-block.tsx';
import { useFormat } from '../../lib/format.ts';
import { saveFile } from '../../lib/save-file.ts';
import { FileContent } from '../files/file-text.tsx';
import type { RunDetail } from './use-run.ts';

type KeptFile = RunDetail['files'][number] | RunDetail['outputs'][number];

function TextDialog({
  runId,
  name,
  onClose,
}: {
  runId: string;
  name: string;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation('runs');
  const query = useQuery(api.runs.fileText.queryOptions({ input: { id: runId, name }, staleTime: 'static' }));
  return (
    <Dialog wide title={name} description={t('inputs.textHint')} onClose={onClose}>
      <Loaded query={query}>{(text) => <TextBlock text={text} />}</Loaded>
    </Dialog>
  );
}

/** The page may show a picture only from a `data:` address. */
function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(file);
  });
}

async function showPicture(runId: string, { name, sha256 }: KeptFile): Promise<void> {
  const url = await dataUrlOf(await client.runs.file({ id: runId, name, sha256 }));
  showDialog((close) => (
    <Dialog wide title={name} onClose={close}>
      <FileContent name={name} text="" length={0} imageUrl={url} />
    </Dialog>
  ));
}

/** The library's own copies of what a run was given or made, which outlive the originals. */
export function Files({ runId, files }: { runId: string; files: readonly KeptFile[] }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const save = ({ name, sha256 }: KeptFile): void =>
    perform(async () => saveFile(name, await client.runs.file({ id: runId, name, sha256 })));
  return (
    <Card>
      <Paged items={files}>
        {(file, index) => {
          const { name } = file;
          const given = 'kind' in file ? file : undefined;
          const isPicture = given?.kind === 'image';
          return (
            <Item
              key={index}
              icon={isPicture ? <Image /> : <FileText />}
              title={name}
              detail={[format.bytes(file.sizeBytes), given?.path].filter(Boolean).join(' · ')}
              actions={
                <>
                  {isPicture && (
                    <Button size="sm" onClick={() => perform(() => showPicture(runId, file))}>
                      {t('inputs.view')}
                    </Button>
                  )}
                  {given && !isPicture && (
                    <Button
                      size="sm"
                      onClick={() =>
                        showDialog((close) => <TextDialog runId={runId} name={name} onClose={close} />)
                      }
                    >
                      {t('inputs.read')}
                    </Button>
                  )}
                  <IconButton
                    size="sm"
                    icon={Download}
                    label={t('inputs.save', { name })}
                    onClick={() => save(file)}
                  />
                </>
              }
            />
          );
        }}
      </Paged>
    </Card>
  );
}
