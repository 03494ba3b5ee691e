// What surrounds a control: its label, its help, its problems, and the folds that hide what is seldom needed.
import { Plus, X } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Form } from '../../../../main/chain/editing/form.ts';
import type { Path } from '../../../../main/chain/editing/paths.ts';
import { Button, IconButton } from '../../../components/button.tsx';
import { Disclosure } from '../../../components/disclosure.tsx';
import { Field } from '../../../components/field.tsx';
import { StatusIcon, toneOf } from '../../../components/status.tsx';
import { useEditor } from '../context.ts';
import { problemsAt, problemsWithin, worstOf, type Problem } from '../problems.ts';
import styles from './form.module.css';
import { useWording } from '../../../components/steps/wording.ts';

export interface FieldProps<Shape extends Form = Form> {
  form: Shape;
  path: Path;
  /** The key under its proper spelling. An item has that of its list. */
  name: string;
  /** The step's type, or the key of the group that holds it. */
  owner?: string;
}

export function Remarks({ problems }: { problems: readonly Problem[] }): ReactNode {
  return problems.map(({ severity, text }, index) => (
    <span key={index} className={styles.remark} data-tone={toneOf(severity)}>
      <StatusIcon status={severity} />
      <span>{text}</span>
    </span>
  ));
}

type FrameProps = Omit<FieldProps, 'form'> & { children: ReactNode };

/** Around one control. Its problems take the place of its help. */
export function Labelled({
  path,
  name,
  owner,
  inline,
  children,
}: FrameProps & { inline?: boolean }): ReactNode {
  const { label, help } = useWording();
  const problems = problemsWithin(useEditor().problems, path);
  const remarks = problems.length > 0 && <Remarks problems={problems} />;
  return (
    <div className={styles.labelled} data-path={path.join('/')}>
      <Field
        label={label(name, owner)}
        inline={inline}
        hint={remarks || help(name, owner)}
        error={worstOf(problems) === 'blocker' && remarks}
      >
        {children}
      </Field>
    </div>
  );
}

/** Around several controls, each of which shows its own problems, unless the block is `whole`. */
export function Block({
  path,
  name,
  owner,
  actions,
  whole,
  children,
}: FrameProps & { actions?: ReactNode; whole?: boolean }): ReactNode {
  const { label, help } = useWording();
  const id = useId();
  const problems = (whole ? problemsWithin : problemsAt)(useEditor().problems, path);
  const hint = help(name, owner);
  return (
    <fieldset className={styles.block} aria-labelledby={id} data-path={path.join('/')}>
      <div className={styles.blockHead}>
        <div>
          <span id={id}>{label(name, owner)}</span>
          {hint && <p>{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
      <Remarks problems={problems} />
    </fieldset>
  );
}

interface FoldProps {
  title: string;
  /** What it holds. It opens by itself when one of these has a problem. */
  paths: readonly Path[];
  detail?: string;
  startsOpen?: boolean;
  children: ReactNode;
}

export function Fold({ title, paths, detail, startsOpen = false, children }: FoldProps): ReactNode {
  const { problems } = useEditor();
  const worst = worstOf(paths.flatMap((path) => problemsWithin(problems, path)));
  const [state, setState] = useState({ isOpen: startsOpen || worst !== undefined, worst });
  if (worst !== state.worst) setState({ isOpen: state.isOpen || worst !== undefined, worst });
  return (
    <div className={styles.fold}>
      <Disclosure
        title={
          <>
            {title} {worst && <StatusIcon status={worst} />}
          </>
        }
        detail={detail}
        open={state.isOpen}
        onOpenChange={(isOpen) => setState({ isOpen, worst })}
      >
        <div className={styles.fields}>{children}</div>
      </Disclosure>
    </div>
  );
}

/** Moves the focus to the item that it adds, which is the last one before it. */
export function AddButton({
  label,
  disabled,
  onAdd,
}: {
  label: string;
  disabled?: boolean;
  onAdd: () => void;
}): ReactNode {
  const { t } = useTranslation(['editor', 'common']);
  return (
    <Button
      className={styles.add}
      variant="ghost"
      size="sm"
      icon={Plus}
      aria-label={t('form.addTo', { label })}
      disabled={disabled}
      onClick={({ currentTarget: button }) => {
        onAdd();
        requestAnimationFrame(() =>
          button.previousElementSibling?.querySelector<HTMLElement>('input, textarea, select')?.focus(),
        );
      }}
    >
      {t('common:add')}
    </Button>
  );
}

export function RemoveButton({ label, onRemove }: { label: string; onRemove: () => void }): ReactNode {
  const { t } = useTranslation('editor');
  return <IconButton icon={X} label={t('form.remove', { label })} onClick={onRemove} />;
}

/** One line of a list: its controls, a button that removes it, and its problems. */
export function ItemRow({
  path,
  label,
  onRemove,
  children,
}: {
  path: Path;
  label: string;
  onRemove: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.item} data-path={path.join('/')}>
      <div className={styles.itemControls}>{children}</div>
      <RemoveButton label={label} onRemove={onRemove} />
      <Remarks problems={problemsWithin(useEditor().problems, path)} />
    </div>
  );
}
