import { useStore } from '@nanostores/react';
import { useQuery } from '@tanstack/react-query';
import { FileText, Paperclip, WandSparkles, X } from 'lucide-react';
import type { DragEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api, perform } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Button, IconButton } from '../../components/button.tsx';
import { Field, TextArea } from '../../components/field.tsx';
import { Card, Item, Muted, Page, PageBody, Row, Section, Stack } from '../../components/layout.tsx';
import { Callout, Progress } from '../../components/status.tsx';
import { chooseFiles, nameOf, pickedFrom, type PickedFile } from '../../lib/choose-files.ts';
import { useCommands } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { WaitingWork } from '../editor/waiting-work.tsx';
import { showEndpointDialog } from '../models/endpoint-dialog.tsx';
import styles from './draft.module.css';
import {
  activity,
  addFiles,
  changeWork,
  failure,
  startDrafting,
  type Activity,
  type DraftWork,
} from './drafting.ts';

function Files({ files, disabled }: { files: PickedFile[]; disabled: boolean }): ReactNode {
  const { t } = useTranslation('draft');
  const choose = (): void => perform(async () => addFiles(await chooseFiles({ multiple: true })));
  return (
    <Section
      title={t('files')}
      description={t('filesHint')}
      actions={
        <Button size="sm" icon={Paperclip} disabled={disabled} onClick={choose}>
          {t('addFiles')}
        </Button>
      }
    >
      {files.length > 0 && (
        <Card>
          {files.map((file) => (
            <Item
              key={nameOf(file)}
              icon={<FileText />}
              title={nameOf(file)}
              actions={
                <IconButton
                  size="sm"
                  icon={X}
                  label={t('removeFile', { name: nameOf(file) })}
                  disabled={disabled}
                  onClick={() => changeWork({ files: files.filter((other) => other !== file) })}
                />
              }
            />
          ))}
        </Card>
      )}
    </Section>
  );
}

function Working({ progress, cancel }: Activity): ReactNode {
  const { t } = useTranslation(['draft', 'common']);
  const format = useFormat();
  const stage = t(progress?.stage ?? 'preparing');
  const details = progress && [
    t('attempt', { attempt: progress.attempt, most: progress.mostAttempts }),
    ...(progress.characters > 0 ? [t('written', { count: progress.characters })] : []),
  ];
  return (
    <Card>
      <Item
        title={<output>{stage}</output>}
        detail={details?.join(' · ')}
        actions={<Button onClick={cancel}>{t('common:cancel')}</Button>}
      >
        <Progress label={stage} />
      </Item>
      {progress && progress.faults.length > 0 && (
        <Item
          title={t('mending')}
          detail={<span className={styles.lines}>{progress.faults.map(format.message).join('\n')}</span>}
        />
      )}
    </Card>
  );
}

function Start({ isReady }: { isReady: boolean }): ReactNode {
  const { t } = useTranslation('draft');
  const models = useQuery(api.models.overview.queryOptions()).data;
  const model = models?.active?.model;
  const start = {
    label: t('start'),
    icon: WandSparkles,
    shortcut: 'mod+enter',
    run: () => void startDrafting(),
  };
  useCommands(t('title'), isReady && model ? [start] : []);
  if (models && !model)
    return (
      <Callout
        tone="accent"
        actions={<Button onClick={() => showEndpointDialog()}>{t('chooseModel')}</Button>}
      >
        {t('noModel')}
      </Callout>
    );
  return (
    <Row gap={3}>
      <Button variant="primary" icon={start.icon} disabled={!isReady} onClick={start.run}>
        {start.label}
      </Button>
      {model && <Muted>{t('startHint', { model })}</Muted>}
    </Row>
  );
}

const takeFocus = (element: HTMLElement | null): void => element?.focus();

/** A file that is dropped here is for the draft, and not to be imported. */
function takeFiles(event: DragEvent): void {
  if (!event.dataTransfer.types.includes('Files')) return;
  event.preventDefault();
  if (event.type === 'drop' && !activity.get()) addFiles(Array.from(event.dataTransfer.files, pickedFrom));
}

export function DraftForm({ description, files }: DraftWork): ReactNode {
  const { t } = useTranslation('draft');
  const working = useStore(activity);
  const error = useStore(failure);
  return (
    <Page title={t('title')} onDragOver={takeFiles} onDrop={takeFiles}>
      <PageBody>
        <Field label={t('description')} hint={t('descriptionHint')}>
          <TextArea
            ref={takeFocus}
            className={styles.description}
            placeholder={t('example')}
            value={description}
            readOnly={working !== undefined}
            onChange={(event) => changeWork({ description: event.target.value })}
          />
        </Field>
        <Files files={files} disabled={working !== undefined} />
        <Stack gap={4}>
          {working ? <Working {...working} /> : <Start isReady={description.trim() !== ''} />}
          {error !== undefined && (
            <Callout tone="danger" title={t('failed')}>
              <p className={styles.lines}>{errorText(error)}</p>
            </Callout>
          )}
        </Stack>
        <WaitingWork />
      </PageBody>
    </Page>
  );
}
