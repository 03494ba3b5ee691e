import { ArrowDown, ArrowUp, CopyPlus, Trash2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { blankStep, resultBehind } from '../../../main/chain/editing/blanks.ts';
import { withValue } from '../../../main/chain/editing/paths.ts';
import { stepsOf, type WrittenStep } from '../../../main/chain/editing/steps.ts';
import * as structure from '../../../main/chain/editing/structure.ts';
import type { JsonObject } from '../../../main/chain/json.ts';
import { useStepTypes } from '../../components/steps/step-types.tsx';
import { toast } from '../../components/toast.tsx';
import type { Command } from '../../lib/commands.ts';
import { useFormat } from '../../lib/format.ts';
import { useEditor } from './context.ts';
import { goTo } from './place.ts';

interface StepActions {
  /** After the step on screen, or after the last one. */
  add: (type: string) => void;
  move: (from: number, to: number) => void;
  connect: (from: number, to: number) => void;
  disconnect: (from: number, to: number) => void;
  closeGaps: () => void;
  commandsFor: (step: WrittenStep) => Command[];
}

export function useStepActions(): StepActions {
  const { t } = useTranslation('editor');
  const { language } = useFormat();
  const describe = useStepTypes();
  const { session, forms, chain, scope, step: shown } = useEditor();
  const steps = stepsOf(chain);

  function apply(edited: JsonObject, step = shown?.number): void {
    session.editDocument((document) => withValue(document, scope, edited));
    goTo({ scope, step });
  }

  function applyMove(moved: structure.ChainEdit | undefined): void {
    if (moved) apply(moved.chain, moved.number);
    else toast(t('steps.loopInTheWay'), { failed: true });
  }

  function add(type: string): void {
    const previous = shown ?? steps.at(-1);
    const source = previous && resultBehind(chain, previous, forms);
    const seed = { title: describe(type).name, after: previous?.number, source, language };
    const blank = blankStep(type, seed, forms);
    const added = structure.addStep(chain, blank, previous, forms);
    apply(added.chain, added.number);
    focusTitle();
  }

  function remove(step: WrittenStep): void {
    const rest = structure.removeStep(chain, step, forms);
    const neighbour = stepsOf(rest)[Math.max(steps.indexOf(step) - 1, 0)];
    session.editDocument((document) => withValue(document, scope, rest));
    goTo({ scope, step: neighbour?.number });
    toast(t('steps.removed', { title: step.title }));
  }

  function duplicate(step: WrittenStep): void {
    const copy = structure.duplicateStep(chain, step, t('steps.copyTitle', { title: step.title }), forms);
    apply(copy.chain, copy.number);
  }

  const nudge = (step: WrittenStep, direction: 1 | -1) => (): void =>
    applyMove(structure.nudgeStep(chain, step.number, direction, forms));

  return {
    add,
    move: (from, to) => applyMove(structure.moveStep(chain, from, to, forms)),
    connect(from, to) {
      const connected = structure.connect(chain, from, to);
      if (!connected) toast(t('steps.wouldCircle', { from, to }), { failed: true });
      else if (connected !== chain) apply(connected);
    },
    disconnect: (from, to) => apply(structure.disconnect(chain, from, to)),
    closeGaps() {
      const tidy = structure.closeGaps(chain, forms);
      apply(tidy, shown && stepsOf(tidy)[steps.indexOf(shown)]?.number);
    },
    commandsFor: (step) => [
      {
        label: t('steps.moveUp'),
        icon: ArrowUp,
        shortcut: 'alt+arrowup',
        disabled: step === steps[0],
        run: nudge(step, -1),
      },
      {
        label: t('steps.moveDown'),
        icon: ArrowDown,
        shortcut: 'alt+arrowdown',
        disabled: step === steps.at(-1),
        run: nudge(step, 1),
      },
      { label: t('steps.duplicate'), icon: CopyPlus, shortcut: 'mod+d', run: () => duplicate(step) },
      { label: t('steps.remove'), icon: Trash2, shortcut: 'delete', danger: true, run: () => remove(step) },
    ],
  };
}

/** After the next paint, when the new step's form is there and the list of types has given the focus back. */
function focusTitle(): void {
  requestAnimationFrame(() => {
    const title = document.querySelector<HTMLInputElement>('[data-step-title]');
    title?.focus();
    title?.select();
  });
}
