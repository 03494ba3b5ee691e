import { clsx } from 'clsx';
import { CircleCheck } from 'lucide-react';
import { Popover } from 'radix-ui';
import { useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { valueAt, type Path } from '../../../main/chain/editing/paths.ts';
import { findStep, stepsOf } from '../../../main/chain/editing/steps.ts';
import { Button } from '../../components/button.tsx';
import overlay from '../../components/overlay.module.css';
import { StatusIcon } from '../../components/status.tsx';
import { useEditor } from './context.ts';
import styles from './editor.module.css';
import { useWording } from '../../components/steps/wording.ts';
import { goTo, placesAlong } from './place.ts';
import { worstOf } from './problems.ts';

const mostListed = 100;

/** After the next paint, when its step is on screen. */
function focusField(path: Path): void {
  requestAnimationFrame(() => {
    const field = document.querySelector(`[data-path="${CSS.escape(path.join('/'))}"]`);
    field?.scrollIntoView({ block: 'center' });
    field?.querySelector<HTMLElement>('input, textarea, select, button')?.focus();
  });
}

interface ProblemListProps {
  isCurrent: boolean;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

/** The verdict on the chain, which opens the list of all its problems. Each leads to its field. */
export function ProblemList({ isCurrent, open, onOpenChange }: ProblemListProps): ReactNode {
  const { t } = useTranslation('editor');
  const { session, problems } = useEditor();
  const { label } = useWording();
  const hasLeft = useRef(false);
  const worst = worstOf(problems);

  function whereIs(path: Path): string {
    const places = placesAlong(session.document, path);
    const steps = places.flatMap(({ scope, step }) => findStep(valueAt(session.document, scope), step) ?? []);
    const depth = (places.at(-1)?.scope.length ?? 0) + (places.at(-1)?.step === undefined ? 0 : 2);
    const keys = path
      .slice(depth)
      .filter((part) => typeof part === 'string' && !/^(step_)?config$|^steps$/.test(part));
    const parts = [
      ...steps.map(({ number, title }) => `${number}. ${title}`),
      ...keys.map((key) => label(String(key), steps.at(-1)?.type)),
    ];
    return parts.join(' › ') || t('chain.heading');
  }

  function show(path: Path): void {
    hasLeft.current = true;
    onOpenChange(false);
    goTo(placesAlong(session.document, path).at(-1) ?? { scope: [] });
    focusField(path);
  }

  // A chain that has only just been started is not scolded for having no steps, unless it is saved so.
  if (stepsOf(session.document).length === 0 && !open) return null;
  if (!worst)
    return (
      <output className={styles.verdict} aria-label={t('problems.none')} aria-busy={!isCurrent}>
        <CircleCheck /> <span>{t('problems.none')}</span>
      </output>
    );
  return (
    <Popover.Root open={open} onOpenChange={onOpenChange}>
      <Popover.Trigger asChild>
        <Button variant="ghost" aria-busy={!isCurrent}>
          <StatusIcon status={worst} />
          {t(worst === 'note' ? 'problems.notes' : 'problems.count', { count: problems.length })}
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className={clsx(overlay.menu, styles.problems)}
          aria-label={t('problems.label')}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={(event) => {
            if (hasLeft.current) event.preventDefault();
            hasLeft.current = false;
          }}
        >
          <p>{t(problems.some(({ isFault }) => isFault) ? 'problems.mustMend' : 'problems.maySave')}</p>
          {problems.slice(0, mostListed).map(({ path, severity, text }, index) => (
            <button key={index} type="button" onClick={() => show(path)}>
              <StatusIcon status={severity} />
              <span className={styles.twoLines}>
                {whereIs(path)} <small>{text}</small>
              </span>
            </button>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
