import { ChevronLeft, Plus, Settings2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { findStep, stepsOf, type WrittenStep } from '../../../main/chain/editing/steps.ts';
import { valueAt } from '../../../main/chain/editing/paths.ts';
import type { Severity } from '../../../main/messages/finding-wording.ts';
import { Button } from '../../components/button.tsx';
import { ContextMenu } from '../../components/menu.tsx';
import { StatusIcon } from '../../components/status.tsx';
import { StepTypeIcon, useStepTypes } from '../../components/steps/step-types.tsx';
import { VirtualList } from '../../components/virtual-list.tsx';
import { useCommands } from '../../lib/commands.ts';
import { AddStep } from './add-step.tsx';
import { useEditor } from './context.ts';
import styles from './editor.module.css';
import { goTo, holderOf, placesAlong } from './place.ts';
import { problemsWithin, worstOf } from './problems.ts';
import { useStepActions } from './step-actions.ts';

/** Of a nested chain: the way back to the step that holds it. */
function WayOut(): ReactNode {
  const { t } = useTranslation('editor');
  const { session, scope } = useEditor();
  const outer = placesAlong(session.document, scope).at(-2);
  if (!outer) return null;
  const { name } = holderOf(scope);
  const title = findStep(valueAt(session.document, outer.scope), outer.step)?.title ?? '';
  return (
    <button
      type="button"
      className={styles.wayOut}
      aria-label={t('nested.back', { title })}
      onClick={() => goTo(outer)}
    >
      <ChevronLeft />
      <span>{name === undefined ? title : `${title} › ${name}`}</span>
    </button>
  );
}

function StepRows({ states }: { states: ReadonlyMap<number, Severity> }): ReactNode {
  const { t } = useTranslation('steps');
  const describe = useStepTypes();
  const { chain, scope, step: shown } = useEditor();
  const { move, commandsFor } = useStepActions();
  const [drag, setDrag] = useState<{ from: number; to: number }>();

  function row(step: WrittenStep): ReactNode {
    const { number } = step;
    const state = states.get(number);
    const side = drag && drag.from < number ? 'below' : 'above';
    return (
      <ContextMenu entries={commandsFor(step)}>
        {/* oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the keyboard has commands to move a step */}
        <div
          className={styles.row}
          data-drop={drag?.to === number && drag.from !== number ? side : undefined}
          draggable
          onDragStart={() => setDrag({ from: number, to: number })}
          onDragEnd={() => setDrag(undefined)}
          onDragOver={(event) => {
            if (!drag) return;
            event.preventDefault();
            if (drag.to !== number) setDrag({ ...drag, to: number });
          }}
          onDrop={() => {
            if (drag && drag.from !== number) move(drag.from, number);
            setDrag(undefined);
          }}
        >
          <small>{number}</small>
          <StepTypeIcon type={step.type} />
          <span>{step.title || describe(step.type).name}</span>
          {state && <StatusIcon status={state} />}
        </div>
      </ContextMenu>
    );
  }

  return (
    <VirtualList
      label={t('steps')}
      items={stepsOf(chain)}
      keyOf={({ position }) => String(position)}
      rowHeight={33}
      activeKey={shown?.position.toString()}
      onActivate={({ number }) => goTo({ scope, step: number })}
    >
      {row}
    </VirtualList>
  );
}

/** The chain's settings and its steps, as a list to choose from and to reorder. */
export function Outline({ states }: { states: ReadonlyMap<number, Severity> }): ReactNode {
  const { t } = useTranslation('editor');
  const { chain, scope, step, problems } = useEditor();
  const { commandsFor } = useStepActions();
  const [isAdding, setIsAdding] = useState(false);
  useCommands(t('steps.heading'), [
    { label: t('steps.add'), icon: Plus, shortcut: 'a', run: () => setIsAdding(true) },
    // Delete is bound in the list and the graph alone: anywhere else it is a slip of someone who is typing.
    ...(step ? commandsFor(step) : []).map((one) => (one.danger ? { ...one, shortcut: undefined } : one)),
  ]);
  const state = worstOf(problemsWithin(problems, scope).filter(({ path }) => path[scope.length] !== 'steps'));
  return (
    <div className={styles.outline}>
      <WayOut />
      <button type="button" className={styles.chainRow} aria-current={!step} onClick={() => goTo({ scope })}>
        <Settings2 />
        <span>{t(scope.length > 0 ? 'nested.settings' : 'chain.heading')}</span>
        {state && <StatusIcon status={state} />}
      </button>
      <div className={styles.stepsHead}>
        <h2>{t('steps.heading')}</h2>
        <AddStep open={isAdding} onOpenChange={setIsAdding}>
          <Button size="sm" icon={Plus} variant={stepsOf(chain).length > 0 ? 'secondary' : 'primary'}>
            {t('steps.add')}
          </Button>
        </AddStep>
      </div>
      {stepsOf(chain).length > 0 && <StepRows states={states} />}
    </div>
  );
}
