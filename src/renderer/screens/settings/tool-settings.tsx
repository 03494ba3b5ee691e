import { useMutation, useQuery } from '@tanstack/react-query';
import { FileCode, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { desktop } from '../../api/transport.ts';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { Field, Input } from '../../components/field.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { Code, TextBlock } from '../../components/text-block.tsx';
import { nameOf } from '../../lib/choose-files.ts';
import { settings as texts } from '../../locales/settings.en.ts';
import { Approvals } from './approvals.tsx';
import { BuiltInSettings } from './built-in-settings.tsx';
import { OwnCommands } from './own-commands.tsx';

const isBuiltIn = (name: string): name is keyof typeof texts.tools.builtIn =>
  Object.hasOwn(texts.tools.builtIn, name);

/** A tool file is run where it lies, so even a browser must give its path rather than its content. */
function AddFileDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  const [path, setPath] = useState('');
  const add = useMutation(
    api.tools.addFiles.mutationOptions({ onSuccess: onClose, meta: { showsOwnError: true } }),
  );
  const browse = async (): Promise<void> => setPath((await desktop?.chooseFiles({}))?.[0] ?? path);
  return (
    <Dialog
      title={t('tools.addTitle')}
      description={t('tools.addWarning')}
      onClose={onClose}
      submit={{
        label: t('common:add'),
        busy: add.isPending,
        disabled: !path.trim(),
        run: () => add.mutate({ paths: [path.trim()] }),
      }}
    >
      <Field label={t('tools.path')} error={add.error && errorText(add.error)}>
        <Input
          mono
          placeholder="~/tools/my_tools.py"
          value={path}
          onChange={(event) => setPath(event.target.value)}
        />
        {desktop && <Button onClick={() => perform(browse)}>{t('tools.browse')}</Button>}
      </Field>
    </Dialog>
  );
}

function ToolFiles({ list: { files, tools } }: { list: Outputs['tools']['list'] }): ReactNode {
  const { t } = useTranslation(['settings', 'common']);
  return (
    <>
      {files.length > 0 && (
        <Card>
          {files.map(({ path, error }) => (
            <Item
              key={path}
              icon={error ? <StatusIcon status="failed" /> : <FileCode />}
              title={nameOf({ path })}
              detail={path}
              actions={
                <Button size="sm" onClick={() => perform(() => client.tools.removeFiles({ paths: [path] }))}>
                  {t('common:remove')}
                </Button>
              }
            >
              {error && <TextBlock mono text={error} />}
            </Item>
          ))}
        </Card>
      )}
      <Disclosure title={t('tools.available')} detail={tools.length}>
        <Card>
          {tools.map(({ name, description, file, needsApproval }) => (
            <Item
              key={name}
              title={<Code>{name}</Code>}
              detail={!file && isBuiltIn(name) ? t(`tools.builtIn.${name}`) : description}
              actions={
                <>
                  {needsApproval && <Badge tone="warning">{t('tools.asksFirst')}</Badge>}
                  <Badge>{file ? nameOf({ path: file }) : t('tools.isBuiltIn')}</Badge>
                </>
              }
            />
          ))}
        </Card>
      </Disclosure>
    </>
  );
}

export function ToolSettings(): ReactNode {
  const { t } = useTranslation('settings');
  const list = useQuery(api.tools.list.queryOptions());
  return (
    <>
      <Section
        title={t('tools.files')}
        description={t('tools.filesHint')}
        actions={
          <Button icon={Plus} onClick={() => showDialog((close) => <AddFileDialog onClose={close} />)}>
            {t('tools.add')}
          </Button>
        }
      >
        <Loaded query={list} rows={1}>
          {(loaded) => <ToolFiles list={loaded} />}
        </Loaded>
      </Section>
      <Approvals />
      <BuiltInSettings />
      <OwnCommands />
    </>
  );
}
