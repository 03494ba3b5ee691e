// Resuming and rerunning from a step share one idea: a call equal to a recorded one gets the recorded answer.
import { jsonEqual } from '../../chain/json.ts';
import { repeatCanHarm } from '../../log/call-kinds.ts';
import type { Call, EffectEnd, ExecutionId, PromptToken } from '../../log/events.ts';
import { promptTokens } from '../../log/prompts.ts';
import { isInterim } from '../../log/reading.ts';
import type { Effect, Execution, RunView } from '../../log/run-view.ts';
import { groupOf, message, worded } from '../../messages/index.ts';
import { note } from '../../messages/notes/index.ts';
import type { RunInProgress } from './level.ts';

/** The recorded end of an equal call, if there is one to use. Each is used once. */
export type Recall = (call: Call, prompt?: PromptToken[]) => EffectEnd | undefined;

/** How a call failed, unless its step took that for an answer. One that was cut short or not approved has none. */
function errorOf({ call, end }: Effect): EffectEnd['error'] {
  const { kind, code = '' } = end?.error ?? {};
  const isAnswer = 'errorIsAnswer' in call && kind !== 'aborted' && groupOf(code) !== 'approval';
  return isAnswer ? undefined : end?.error;
}

const wasAnswered = (effect: Effect): boolean =>
  effect.end !== undefined && !errorOf(effect) && !effect.end.secret;

function identityOf(call: Call): object {
  if (call.kind !== 'model') return call;
  const { about: _about, reading: _reading, ...identity } = call;
  return identity;
}

function take(effects: Effect[], matches: (effect: Effect) => boolean): Effect | undefined {
  const index = effects.findIndex(matches);
  return index < 0 ? undefined : effects.splice(index, 1)[0];
}

/**
 * If a step failed although its last call under each label was answered, the answers were the trouble: using them
 * would fail it again. What was read of the parts is kept all the same.
 */
function worthKeeping(earlier: Execution | undefined): Effect[] {
  if (!earlier) return [];
  const { status, effects, nested } = earlier;
  const lastErrors = new Map(
    effects
      .filter((effect) => !isInterim(effect) || (effect.end?.error && !effect.end.error.tooLong))
      .map((effect) => ['label' in effect.call && effect.call.label, errorOf(effect)]),
  );
  // The chains of tools are calls like any other, while a step's own chain may be where it failed.
  const ranOwnChain = nested.length > 0 && !effects.some(({ call }) => call.kind === 'tool');
  const failedOnAnswers = status === 'failed' && !lastErrors.values().some(Boolean) && !ranOwnChain;
  return failedOnAnswers ? effects.filter(isInterim) : [...effects];
}

/**
 * How the program of an unfinished step had ended. One that was cut short fails the step instead of starting again,
 * and a step that has failed starts its program afresh.
 */
function programEnd(
  earlier: Execution | undefined,
  isEqual: (effect: Effect) => boolean,
): EffectEnd | undefined {
  const last = earlier?.effects.findLast(({ call }) => call.kind === 'program');
  if (last?.call.kind !== 'program' || earlier?.status === 'failed') return undefined;
  if (last.end?.error?.kind !== 'aborted') return wasAnswered(last) && isEqual(last) ? last.end : undefined;
  return { error: { kind: 'failed', ...worded(message('program-cut-short', { name: last.call.name })) } };
}

/** The replies that RE-PLAN had got about a step, unless they made it fail the run. */
function checkerRequests(judged: Execution | undefined): Effect[] {
  return judged?.decision ? [] : [...(judged?.effects ?? [])];
}

/** Create it before the step starts again, while the log still says how its last try ended. */
export function createRecall(
  { journal, reuse, inputs }: RunInProgress,
  id: ExecutionId,
  { judging = false } = {},
): Recall {
  const earlier = journal.view.executions.get(id);
  // The execution is changed in place once the step starts again.
  const lastTry = earlier && { ...earlier, effects: [...earlier.effects] };
  const ownEffects = judging ? checkerRequests(earlier) : worthKeeping(earlier);
  // What was halved is halved again without asking. After a failure the window may have been made larger.
  const keepsRefusals = earlier?.status !== 'failed' && (inputs.reading ?? 'whole') !== 'whole';
  const stands = (effect: Effect): boolean =>
    wasAnswered(effect) || (keepsRefusals && effect.end?.error?.tooLong === true);
  const source = reuse?.sourceOf(id);
  const sourceEffects = [...(source?.effects ?? [])];

  return (call, prompt) => {
    // A yes holds for one start.
    if (call.kind === 'confirmation') return undefined;
    const equalIn =
      (view: RunView) =>
      (effect: Effect): boolean =>
        jsonEqual(identityOf(effect.call), identityOf(call)) &&
        (!prompt || jsonEqual(promptTokens(view, effect.id), prompt));

    const isOwn = equalIn(journal.view);
    const resumed =
      call.kind === 'program'
        ? programEnd(lastTry, isOwn)
        : take(ownEffects, (effect) => stands(effect) && isOwn(effect))?.end;
    if (resumed) return resumed;
    if (call.kind !== 'model' && repeatCanHarm(call)) {
      const cutShort = take(ownEffects, (effect) => effect.end?.error?.kind === 'aborted' && isOwn(effect));
      if (cutShort) journal.note(note('call-repeated', { name: call.name }), id);
    }
    if (!reuse || !source) return undefined;

    const isSame = equalIn(reuse.view);
    const reused =
      take(sourceEffects, (effect) => wasAnswered(effect) && isSame(effect)) ??
      sourceEffects.findLast(isSame);
    if (!reused) {
      journal.note(
        call.kind === 'model'
          ? note('rerun-prompt-changed')
          : note('rerun-call-changed', { name: call.name }),
        id,
      );
    }
    if (!reused?.end || reused.end.secret) return undefined;
    journal.finishEffect(journal.startEffect(id, call, { prompt, reused: true }), reused.end);
    return reused.end;
  };
}
