import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Dialog } from '../../components/dialog.tsx';
import { Field, Select } from '../../components/field.tsx';
import { Muted } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { TextBlock } from '../../components/text-block.tsx';
import { useFormat } from '../../lib/format.ts';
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

export function FileContent({
  name,
  text,
  length,
  imageUrl,
}: {
  name: string;
  text: string;
  length: number;
  imageUrl?: string;
}): ReactNode {
  const { t } = useTranslation('library');
  const format = useFormat();
  return (
    <>
      {imageUrl ? <img className={styles.picture} src={imageUrl} alt={name} /> : <TextBlock text={text} />}
      {length > text.length && (
        <Muted>
          {t('files.onlyStart', { shown: format.number(text.length), all: format.number(length) })}
        </Muted>
      )}
    </>
  );
}

/** What the model will be given for a file, with the way to mend a wrongly guessed encoding. */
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
  const format = useFormat();
  const content = useQuery(api.files.text.queryOptions({ input: { chainId, name } }));
  const files = useQuery(api.files.list.queryOptions({ input: { chainId } }));
  const chosen = files.data?.files.find((file) => file.name === name)?.encoding;
  const detected = content.data?.encoding;

  return (
    <Dialog title={name} description={t('files.textHint')} wide onClose={onClose}>
      <Loaded query={content}>
        {({ warnings, ...read }) => (
          <>
            {warnings.map((warning, index) => (
              <Callout key={index} tone="warning">
                {format.note(warning)}
              </Callout>
            ))}
            <FileContent name={name} {...read} />
          </>
        )}
      </Loaded>
      {(detected || chosen || content.isError) && (
        <Field inline label={t('files.encoding')} hint={t('files.encodingHint')}>
          <Select
            value={chosen ?? ''}
            options={[
              {
                value: '',
                label:
                  detected && !chosen ? t('files.detectedAs', { encoding: detected }) : t('files.detect'),
              },
              ...[...new Set([...encodings, chosen ?? 'utf-8'])].map((value) => ({ value, label: value })),
            ]}
            onChange={(encoding) =>
              perform(() => client.files.chooseEncoding({ chainId, name, encoding: encoding || null }))
            }
          />
        </Field>
      )}
    </Dialog>
  );
}
