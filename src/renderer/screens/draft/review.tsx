import { useMutation } from '@tanstack/react-query';
import { Pencil, Save, Trash2 } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ChainDraft } from '../../../main/app/draft/index.ts';
import { objectOrEmpty } from '../../../main/chain/care.ts';
import { type WrittenStep, listedSteps } from '../../../main/chain/editing/steps.ts';
import { parseJson, rewriteJson } from '../../../main/chain/json-text.ts';
import { editProvenance, readProvenance } from '../../../main/chain/provenance.ts';
import { api, perform } from '../../api/client.ts';
import { Badge, TagChip } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { StepGraph } from '../../components/graph/step-graph.tsx';
import { Card, Item, Page, PageBody, Properties, Property, Row, Section } from '../../components/layout.tsx';
import { StepSettings } from '../../components/steps/step-settings.tsx';
import { stepTypeIcon, useStepTypes } from '../../components/steps/step-types.tsx';
import { toast } from '../../components/toast.tsx';
import { nameOf } from '../../lib/choose-files.ts';
import { useCommands } from '../../lib/commands.ts';
import { navigate, paths } from '../../lib/route.ts';
import { openInEditor } from '../editor/work.ts';
import { Findings } from '../preflight/findings.tsx';
import styles from './draft.module.css';
import { blankWork, changeWork, work, type DraftWork } from './drafting.ts';

const anchorOf = (step: number): string => `drafted-step-${step}`;

function Steps({ steps }: { steps: WrittenStep[] }): ReactNode {
  const { t } = useTranslation('draft');
  const describe = useStepTypes();
  const [selected, setSelected] = useState<number>();
  function select(step: number): void {
    setSelected(step);
    document.getElementById(anchorOf(step))?.scrollIntoView({ block: 'nearest' });
  }
  return (
    <Section title={t('steps')} description={t('stepsHint')}>
      <StepGraph steps={steps} selected={selected} onSelect={select} />
      <Card>
        {steps.map((step) => (
          <div
            key={step.number}
            id={anchorOf(step.number)}
            className={styles.step}
            data-selected={step.number === selected}
          >
            <Item
              title={
                <>
                  <h3>
                    {step.number}. {step.title}
                  </h3>
                  <Badge icon={stepTypeIcon(step.type)}>{describe(step.type).name}</Badge>
                </>
              }
            />
            <StepSettings step={step} />
          </div>
        ))}
      </Card>
    </Section>
  );
}

export function Review({ description, files, draft }: DraftWork & { draft: ChainDraft }): ReactNode {
  const { t } = useTranslation('draft');
  const { text, model, attempts, preflight } = draft;
  const chain = useMemo(() => objectOrEmpty(parseJson(text)), [text]);
  const steps = useMemo(() => listedSteps(chain), [chain]);
  const care = readProvenance(chain);
  const saving = useMutation(
    api.editor.save.mutationOptions({
      onSuccess({ id }) {
        toast(t('saved'));
        navigate(paths.chain(id));
        work.set(blankWork);
      },
    }),
  );

  function save(): void {
    if (!saving.isPending && !saving.isSuccess) saving.mutate({ text, files });
  }
  /** Undo may meet a newer draft, which can then be brought back in its turn. */
  function replaceWith(next: DraftWork): void {
    const before = work.get();
    work.set(next);
    if (before.draft) toast(t('discarded'), { undo: () => replaceWith(before) });
  }
  async function edit(): Promise<void> {
    // The editor lists the files when it saves, since the user may change them there.
    const withoutFiles = rewriteJson(text, editProvenance(chain, { context_files: [] }));
    await openInEditor(care.display_name ?? '', withoutFiles, files);
    changeWork({ draft: undefined });
  }
  useCommands(t('title'), [{ label: t('save'), icon: Save, shortcut: 'mod+s', run: save }]);

  return (
    <Page
      title={care.display_name ?? t('title')}
      badge={<Badge tone="accent">{t('unsaved')}</Badge>}
      actions={
        <Row>
          <Button variant="ghost" icon={Trash2} onClick={() => replaceWith({ description, files })}>
            {t('discard')}
          </Button>
          <Button icon={Pencil} onClick={() => perform(edit)}>
            {t('edit')}
          </Button>
          <Button variant="primary" icon={Save} busy={saving.isPending} onClick={save}>
            {t('save')}
          </Button>
        </Row>
      }
    >
      <PageBody>
        {care.description && <p>{care.description}</p>}
        <Properties>
          <Property name={t('task')}>
            <span className={styles.lines}>{description}</span>
          </Property>
          {files.length > 0 && <Property name={t('files')}>{files.map(nameOf).join(', ')}</Property>}
          <Property name={t('tags')}>
            <Row gap={1}>
              {care.tags.map((tag) => (
                <TagChip key={tag} tag={tag} />
              ))}
            </Row>
          </Property>
          <Property name={t('origin')}>{t('originValue', { model, count: attempts })}</Property>
        </Properties>
        {preflight.findings.length > 0 && (
          <Section title={t('findings')} description={t('findingsHint')}>
            <Findings report={preflight} />
          </Section>
        )}
        <Steps steps={steps} />
      </PageBody>
    </Page>
  );
}
