import { FileText, Paperclip, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { inputSchemaPath } from '../../../../main/chain/named-inputs.ts';
import { showError } from '../../../api/client.ts';
import { Button, LinkButton } from '../../../components/button.tsx';
import { Field, Input, TextArea } from '../../../components/field.tsx';
import { chooseFiles, nameOf, type PickedFile } from '../../../lib/choose-files.ts';
import { paths } from '../../../lib/route.ts';
import { useEditor } from '../context.ts';
import { problemsAt } from '../problems.ts';
import { FoldedKeys, Keys } from './fields.tsx';
import styles from './form.module.css';
import { Block, Fold, Remarks, RemoveButton } from './frame.tsx';
import { ResultShape } from './result-shape.tsx';
import { ModelSettings } from './step-form.tsx';

const folds = {
  running: ['max_workers', 'timeout', 'fail_fast', 'system_prompt', 'search_config'],
  replan: ['replan_policy'],
  groups: ['step_groups'],
};
/** These are edited as the chain's details, or as JSON only. */
const elsewhere = ['metadata', 'default_llm_config', 'chain_tools'];

function NewFiles(): ReactNode {
  const { t } = useTranslation('editor');
  const { work, edit } = useEditor().session;
  function attach(picked: PickedFile[]): void {
    const names = picked.map(nameOf);
    if (picked.length > 0)
      edit((before) => ({
        ...before,
        files: [...before.files.filter((file) => !names.includes(nameOf(file))), ...picked],
      }));
  }
  return (
    <>
      {work.files.map((file, index) => (
        <div key={index} className={styles.file}>
          <FileText />
          <span>{nameOf(file)}</span>
          <RemoveButton
            label={nameOf(file)}
            onRemove={() => edit((before) => ({ ...before, files: before.files.toSpliced(index, 1) }))}
          />
        </div>
      ))}
      <Button
        className={styles.start}
        size="sm"
        icon={Paperclip}
        onClick={() => void chooseFiles({ multiple: true }).then(attach, showError)}
      >
        {t('chain.attach')}
      </Button>
    </>
  );
}

function DetailFields(): ReactNode {
  const { t } = useTranslation('editor');
  const { details, editDetail, saved } = useEditor().session;
  return (
    <>
      <Field label={t('chain.name')}>
        <Input
          placeholder={saved?.name ?? t('untitled')}
          value={details.name}
          onChange={({ target }) => editDetail('name', target.value)}
        />
      </Field>
      <Field label={t('chain.description')}>
        <TextArea
          className={styles.line}
          rows={1}
          value={details.description}
          onChange={({ target }) => editDetail('description', target.value)}
        />
      </Field>
      <Field label={t('chain.task')} hint={t('chain.taskHelp')}>
        <TextArea value={details.task} onChange={({ target }) => editDetail('task', target.value)} />
      </Field>
      <Block path={['metadata']} name="context_files" whole>
        {saved ? (
          <LinkButton className={styles.start} size="sm" icon={Paperclip} href={paths.chain(saved.id)}>
            {t('chain.filesElsewhere')}
          </LinkButton>
        ) : (
          <NewFiles />
        )}
      </Block>
    </>
  );
}

function InputFields(): ReactNode {
  const { t } = useTranslation('examples');
  const { session, forms } = useEditor();
  const path = inputSchemaPath(session.work.content.document);
  const { metadata: form } = forms.chain;
  return (
    <Fold title={t('named.title')} paths={[path]}>
      {form && <ResultShape form={form} path={path} name="runtime_input_schema" owner="chain" />}
    </Fold>
  );
}

/** The settings of the chain on screen. Only the top one has a name, a task and files. */
export function ChainForm(): ReactNode {
  const { t } = useTranslation('editor');
  const { scope, forms, problems } = useEditor();
  const isTop = scope.length === 0;
  const heading = t(isTop ? 'chain.heading' : 'nested.settings');
  const general = problemsAt(problems, scope);
  const placed = [...Object.values(folds).flat(), ...elsewhere];
  const rest = Object.keys(forms.chain).filter((key) => !placed.includes(key));
  const shared = { fields: forms.chain, path: scope, owner: 'chain' };
  return (
    <section className={styles.scroll} aria-label={heading}>
      <header className={styles.head}>
        <span className={styles.headIcon}>
          <Settings2 />
        </span>
        <div>
          <h2 className={styles.title}>{heading}</h2>
          <p>{t(isTop ? 'chain.help' : 'nested.help')}</p>
        </div>
      </header>
      <div className={styles.fields}>
        {general.length > 0 && (
          <div className={styles.general}>
            <Remarks problems={general} />
          </div>
        )}
        {isTop && <DetailFields />}
        {isTop && <InputFields />}
        <ModelSettings fields={forms.chain} name="default_llm_config" path={scope} />
        <FoldedKeys {...shared} title={t('form.running')} keys={folds.running} />
        <FoldedKeys {...shared} title={t('chain.replan')} keys={folds.replan} />
        <FoldedKeys {...shared} title={t('chain.groups')} keys={folds.groups} />
        <Fold title={t('form.more')} paths={rest.map((key) => [...scope, key])}>
          <Keys {...shared} keys={rest} />
        </Fold>
      </div>
    </section>
  );
}
