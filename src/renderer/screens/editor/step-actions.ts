import { ArrowDown, ArrowUp, CopyPlus, Trash2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { blankStep, resultBehind } from '../../../main/chain/editing/blanks.ts';
import { choicesOf } from '../../../main/chain/editing/branches.ts';
import { sideEffects, type SideEffect } from '../../../main/chain/editing/effects.ts';
import { withValue } from '../../../main/chain/editing/paths.ts';
import { stepsOf, type WrittenStep } from '../../../main/chain/editing/steps.ts';
import * as structure from '../../../main/chain/editing/structure.ts';
import type { JsonObject } from '../../../main/chain/json.ts';
import { confirm } from '../../components/dialog.tsx';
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
  remove: (step: WrittenStep) => void;
  commandsFor: (step: WrittenStep) => Command[];
}

const mostEffectsTold = 4;

export function useStepActions(): StepActions {
  const { t } = useTranslation('editor');
  const { language } = useFormat();
  const describe = useStepTypes();
  const { session, forms, chain, scope, step: shown } = useEditor();
  const steps = stepsOf(chain);

  function apply(edited: JsonObject, step: number | undefined): void {
    session.editDocument((document) => withValue(document, scope, edited));
    goTo({ scope, step });
  }

  function inWords({ reader, ...change }: SideEffect): string {
    const named = (listed: WrittenStep[]): string =>
      listed.map(({ title }) => t('effects.step', { title })).join(t('effects.or')) || t('effects.nothing');
    const both = { was: named(change.was), becomes: named(change.becomes) };
    return reader
      ? t('effects.reads', { ...both, title: reader.step.title, source: reader.source })
      : t('effects.answer', both);
  }

  /** What else an edit changes. That a new last step gives the answer goes without saying. */
  function effectsOf(
    edited: JsonObject,
    change: { gone?: number; come?: number } = {},
    ofAnswer = true,
  ): string[] {
    return sideEffects(chain, edited, change, forms)
      .filter(({ reader }) => reader ?? ofAnswer)
      .slice(0, mostEffectsTold)
      .map(inWords);
  }

  function applyMove(from: number, moved: structure.ChainEdit | undefined): void {
    if (!moved) return toast(t('steps.loopInTheWay'), { failed: true });
    const effects = effectsOf(moved.chain, { gone: from, come: moved.number });
    const run = (): void => apply(moved.chain, moved.number);
    if (effects.length === 0) run();
    else
      confirm({
        title: t('effects.moveTitle'),
        description: effects.join(' '),
        action: t('effects.move'),
        run,
      });
  }

  function applyAndTell(edited: JsonObject, step: number | undefined, news: string[]): void {
    apply(edited, step);
    if (news.length > 0) toast(news.join(' '), { lingers: true });
  }

  function add(type: string): void {
    const previous = shown ?? steps.at(-1);
    const source = previous && resultBehind(chain, previous, forms);
    const seed = { title: describe(type).name, after: previous?.number, source, language };
    const blank = blankStep(type, seed, forms);
    const added = structure.addStep(chain, blank, previous, forms);
    applyAndTell(added.chain, added.number, effectsOf(added.chain, { come: added.number }, false));
    focusTitle();
  }

  function remove(step: WrittenStep): void {
    const rest = structure.removeStep(chain, step, forms);
    const neighbour = stepsOf(rest)[Math.max(steps.indexOf(step) - 1, 0)];
    const heir = structure.loopHeir(chain, step);
    applyAndTell(rest, neighbour?.number, [
      t('steps.removed', { title: step.title }),
      ...(step.loop_back_to === null
        ? []
        : [heir ? t('effects.loopEnds', { title: heir.title }) : t('effects.loopGone')]),
      ...(choicesOf(step, forms).length > 1 ? [t('effects.allRun')] : []),
      ...effectsOf(rest, { gone: step.number }),
    ]);
  }

  function duplicate(step: WrittenStep): void {
    const copy = structure.duplicateStep(chain, step, t('steps.copyTitle', { title: step.title }), forms);
    applyAndTell(copy.chain, copy.number, effectsOf(copy.chain, { come: copy.number }));
  }

  const rewire = (edited: JsonObject): void => applyAndTell(edited, shown?.number, effectsOf(edited));

  const nudge = (step: WrittenStep, direction: 1 | -1) => (): void =>
    applyMove(step.number, structure.nudgeStep(chain, step.number, direction, forms));

  return {
    add,
    remove,
    move: (from, to) => applyMove(from, structure.moveStep(chain, from, to, forms)),
    connect(from, to) {
      const connected = structure.connect(chain, from, to);
      if (!connected) toast(t('steps.wouldCircle', { from, to }), { failed: true });
      else if (connected !== chain) rewire(connected);
    },
    disconnect: (from, to) => rewire(structure.disconnect(chain, from, to)),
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
