import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform } from '../../api/client.ts';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, Input } from '../../components/field.tsx';

function KeyDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation(['choosing', 'settings', 'common']);
  const [key, setKey] = useState('');
  const keyStore = useQuery(api.models.keyStore.queryOptions({ staleTime: 'static' })).data;
  const keyPlace = keyStore?.available === false ? 'memory' : 'store';
  const save = (): void =>
    perform(async () => {
      await client.tools.setNamedKey({ name, key, keyPlace });
      onClose();
    });
  return (
    <Dialog
      title={t('key.title', { name })}
      onClose={onClose}
      submit={{ label: t('common:save'), disabled: !key.trim(), run: save }}
    >
      <Field
        label={t('settings:endpoint.key')}
        hint={t(`settings:builtIn.keyIn.${keyPlace}`, { variable: name })}
      >
        <Input type="password" value={key} onChange={({ target }) => setKey(target.value)} />
      </Field>
    </Dialog>
  );
}

/** Asks for the key that a chain names. */
export function askForNamedKey(name: string): void {
  showDialog((close) => <KeyDialog name={name} onClose={close} />);
}
