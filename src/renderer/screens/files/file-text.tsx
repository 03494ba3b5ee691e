import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Field, Select } from '../../components/field.tsx';
import { DocumentViewer } from '../../components/viewer/document-viewer.tsx';
import { ViewerDialog } from '../../components/viewer/viewer-dialog.tsx';
import styles from './files.module.css';

const encodings = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1251',
  'koi8-r',
  'cp866',
  'iso-8859-5',
  'windows-1252',
  'windows-1250',
  'shift_jis',
  'gb18030',
];

/** One of a chain's files in the viewer, with the way to mend a wrongly guessed encoding. */
export function FileTextDialog({
  chainId,
  name,
  onClose,
}: {
  chainId: string;
  name: string;
  onClose: () => void;
}): ReactNode {
  const { t } = useTranslation('library');
  const files = useQuery(api.files.list.queryOptions({ input: { chainId } }));
  const chosen = files.data?.files.find((file) => file.name === name)?.encoding;

  const encodingField = (detected?: string): ReactNode => (
    <div className={styles.encoding}>
      <Field inline label={t('files.encoding')} hint={t('files.encodingHint')}>
        <Select
          value={chosen ?? ''}
          options={[
            {
              value: '',
              label: detected && !chosen ? t('files.detectedAs', { encoding: detected }) : t('files.detect'),
            },
            ...[...new Set([...encodings, chosen ?? 'utf-8'])].map((value) => ({ value, label: value })),
          ]}
          onChange={(encoding) =>
            perform(() => client.files.chooseEncoding({ chainId, name, encoding: encoding || null }))
          }
        />
      </Field>
    </div>
  );

  return (
    <ViewerDialog title={name} onClose={onClose}>
      {!files.isPending && (
        <DocumentViewer
          source={{ chainId, name, encoding: chosen }}
          footer={(outline, isRefused) =>
            (isRefused || outline?.encoding || chosen) && encodingField(outline?.encoding)
          }
        />
      )}
    </ViewerDialog>
  );
}
