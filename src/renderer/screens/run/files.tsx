import { Download, FileText, Image } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { client } from '../../api/client.ts';
import { download } from '../../api/transfers.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Card, Item } from '../../components/layout.tsx';
import { Paged } from '../../components/paged.tsx';
import { showDocument } from '../../components/viewer/viewer-dialog.tsx';
import { useFormat } from '../../lib/format.ts';
import type { RunDetail } from './use-run.ts';

type KeptFile = RunDetail['files'][number] | RunDetail['outputs'][number];

/** The library's own copies of what a run was given or made, which outlive the originals. */
export function Files({ runId, files }: { runId: string; files: readonly KeptFile[] }): ReactNode {
  const { t } = useTranslation('runs');
  const format = useFormat();
  const save = ({ name, sha256 }: KeptFile): void =>
    download(name, (options) => client.runs.file({ id: runId, name, sha256 }, options));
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
                  {given && (
                    <Button size="sm" onClick={() => showDocument({ run: runId, name })}>
                      {t(isPicture ? 'inputs.view' : 'inputs.read')}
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
