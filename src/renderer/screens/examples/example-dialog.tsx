import { useMutation, useQuery } from '@tanstack/react-query';
import { Paperclip, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { matchWays, type MatchWay } from '../../../main/chain/match-ways.ts';
import { api, client, showError } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Dialog, showDialog } from '../../components/dialog.tsx';
import { Field, Select, TextArea } from '../../components/field.tsx';
import { Row, Stack } from '../../components/layout.tsx';
import { NamedInputs } from '../../components/named-inputs.tsx';
import { Callout } from '../../components/status.tsx';
import { chooseFiles, nameOf, type PickedFile } from '../../lib/choose-files.ts';
import { offerUndo, type ShownExample } from './actions.ts';
import styles from './examples.module.css';

interface ExampleDialogProps {
  chainId: string;
  /** Without one, a new one is written. */
  example?: ShownExample;
}

function ExampleDialog({
  chainId,
  example,
  onClose,
}: ExampleDialogProps & { onClose: () => void }): ReactNode {
  const { t } = useTranslation(['examples', 'common']);
  const inputs = useQuery(api.examples.list.queryOptions({ input: { chainId } })).data?.namedInputs ?? [];
  const chain = useQuery(api.chains.get.queryOptions({ input: { id: chainId } })).data;
  const [input, setInput] = useState(example?.input);
  const [runtimeInput, setRuntimeInput] = useState(example?.options.runtimeInput ?? {});
  const [keptFiles, setKeptFiles] = useState(example?.files.map(({ name }) => name) ?? []);
  const [files, setFiles] = useState<PickedFile[]>([]);
  const [expected, setExpected] = useState(example?.expected ?? '');
  const [match, setMatch] = useState<MatchWay | 'usual'>(example?.match ?? 'usual');
  const save = useMutation({
    meta: { showsOwnError: true },
    async mutationFn() {
      const written = {
        chainId,
        input,
        runtimeInput,
        files,
        expected,
        match: match === 'usual' ? undefined : match,
      };
      if (!example) await client.examples.add(written);
      else
        offerUndo(
          t('changed'),
          chainId,
          await client.examples.edit({ ...written, id: example.id, keptFiles }),
        );
    },
    onSuccess: onClose,
  });

  const names = [...keptFiles, ...files.map(nameOf)];
  function replaceFiles(gone: string[], added: PickedFile[] = []): void {
    setKeptFiles(keptFiles.filter((name) => !gone.includes(name)));
    setFiles([...files.filter((file) => !gone.includes(nameOf(file))), ...added]);
  }
  const attach = (): void =>
    void chooseFiles({ multiple: true }).then(
      (picked) => replaceFiles(picked.map(nameOf), picked),
      showError,
    );

  return (
    <Dialog
      wide
      title={t(example ? 'form.edit' : 'form.new')}
      onClose={onClose}
      submit={{ label: t('common:save'), busy: save.isPending, disabled: !expected.trim(), run: save.mutate }}
    >
      <Stack gap={4}>
        <Field label={t('form.task')}>
          <TextArea value={input ?? chain?.task ?? ''} onChange={({ target }) => setInput(target.value)} />
        </Field>
        {inputs.length > 0 && (
          <NamedInputs inputs={inputs} values={runtimeInput} onChange={setRuntimeInput} />
        )}
        <Row className={styles.wrap}>
          <Button size="sm" icon={Paperclip} onClick={attach}>
            {t('form.attach')}
          </Button>
          {names.map((name) => (
            <Row key={name} gap={1}>
              {name}
              <IconButton
                size="sm"
                icon={X}
                label={t('form.detach', { name })}
                onClick={() => replaceFiles([name])}
              />
            </Row>
          ))}
        </Row>
        <Field label={t('form.expected')}>
          <TextArea
            mono={match === 'regex' || match === 'fields'}
            value={expected}
            onChange={({ target }) => setExpected(target.value)}
          />
        </Field>
        <Field label={t('form.match')} hint={t(`matchHint.${match}`)}>
          <Select
            value={match}
            options={(['usual', ...matchWays] as const).map((value) => ({
              value,
              label: t(`match.${value}`),
            }))}
            onChange={setMatch}
          />
        </Field>
        {save.error && <Callout tone="danger">{errorText(save.error)}</Callout>}
      </Stack>
    </Dialog>
  );
}

export function showExampleDialog(props: ExampleDialogProps): void {
  showDialog((close) => <ExampleDialog {...props} onClose={close} />);
}
