import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus, Terminal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isJsonObject } from '../../../main/chain/json.ts';
import { api, client, perform, type Outputs } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button } from '../../components/button.tsx';
import { confirm, Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, Input, TextArea } from '../../components/field.tsx';
import { Card, Item, Section } from '../../components/layout.tsx';
import { Loaded } from '../../components/states.tsx';
import { Callout } from '../../components/status.tsx';
import { Code } from '../../components/text-block.tsx';
import { structureIn } from '../run/step/readable.tsx';

type OwnCommand = Outputs['tools']['commands']['list'][number];

const firstParameters = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };

function CommandDialog({ before, onClose }: { before?: OwnCommand; onClose: () => void }): ReactNode {
  const { t } = useTranslation('programs');
  const firstWords = before?.command.join('\n') ?? '';
  const [id, setId] = useState(before?.id ?? '');
  const [description, setDescription] = useState(before?.description ?? '');
  const [words, setWords] = useState(firstWords);
  const [schema, setSchema] = useState(JSON.stringify(before?.parameters ?? firstParameters, null, 2));
  const save = useMutation(
    api.tools.commands.save.mutationOptions({ onSuccess: onClose, meta: { showsOwnError: true } }),
  );
  const parameters = structureIn(schema);

  function submit(): void {
    // A word that was written in the file may hold a line break, which must not split it.
    const command = before && words === firstWords ? before.command : words.split('\n').filter(Boolean);
    if (isJsonObject(parameters))
      save.mutate({ command: { id: id.trim(), description, command, parameters }, replaces: before?.id });
  }

  return (
    <Dialog
      title={t(before ? 'own.editTitle' : 'own.add')}
      onClose={onClose}
      submit={{
        label: t('own.save'),
        run: submit,
        busy: save.isPending,
        disabled: !id.trim() || !words.trim() || !isJsonObject(parameters),
      }}
    >
      <Field label={t('own.id')} hint={t('own.idHint')}>
        <Input mono value={id} onChange={(event) => setId(event.target.value)} />
      </Field>
      <Field label={t('own.description')} hint={t('own.descriptionHint')}>
        <Input value={description} onChange={(event) => setDescription(event.target.value)} />
      </Field>
      <Field label={t('own.words')} hint={t('own.wordsHint')}>
        <TextArea mono value={words} onChange={(event) => setWords(event.target.value)} />
      </Field>
      <Field
        label={t('own.parameters')}
        hint={t('own.parametersHint')}
        error={!isJsonObject(parameters) && t('own.notObject')}
      >
        <TextArea mono value={schema} onChange={(event) => setSchema(event.target.value)} />
      </Field>
      {save.error && <Callout tone="danger">{errorText(save.error)}</Callout>}
    </Dialog>
  );
}

const showCommandDialog = (before?: OwnCommand): void =>
  showDialog((close) => <CommandDialog before={before} onClose={close} />);

function CommandRow({ command }: { command: OwnCommand }): ReactNode {
  const { t } = useTranslation(['programs', 'common']);
  const { id, description } = command;
  const remove = (): void =>
    confirm({
      title: t('own.removeTitle', { id }),
      description: t('own.removeQuestion'),
      action: t('common:remove'),
      danger: true,
      run: () => perform(() => client.tools.commands.remove({ id })),
    });
  return (
    <Item
      icon={<Terminal />}
      title={<Code>{id}</Code>}
      detail={[description, command.command.join(' ')].filter(Boolean).join(' · ')}
      actions={
        <>
          <Button size="sm" onClick={() => showCommandDialog(command)}>
            {t('own.edit')}
          </Button>
          <Button size="sm" onClick={remove}>
            {t('common:remove')}
          </Button>
        </>
      }
    />
  );
}

export function OwnCommands(): ReactNode {
  const { t } = useTranslation('programs');
  const list = useQuery(api.tools.commands.list.queryOptions());
  return (
    <Section
      title={t('own.title')}
      description={t('own.hint')}
      actions={
        <Button icon={Plus} onClick={() => showCommandDialog()}>
          {t('own.add')}
        </Button>
      }
    >
      <Loaded query={list} rows={1}>
        {(commands) =>
          commands.length > 0 && (
            <Card>
              {commands.map((command) => (
                <CommandRow key={command.id} command={command} />
              ))}
            </Card>
          )
        }
      </Loaded>
    </Section>
  );
}
