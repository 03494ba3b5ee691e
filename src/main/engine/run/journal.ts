import { jsonEqual } from '../../chain/json.ts';
import type { Call, EffectEnd, EventBody, ExecutionId, PromptToken, RunEvent } from '../../log/events.ts';
import { createPromptPacker } from '../../log/prompts.ts';
import { applyEvent, viewOf } from '../../log/reducer.ts';
import type { RunView } from '../../log/run-view.ts';
import type { Note } from '../../messages/notes/index.ts';
import type { LogPort } from '../ports/index.ts';
import { steadyClock } from '../timing.ts';

/** Writes a run's events to the log, and keeps the view that they make. */
export interface Journal {
  view: RunView;
  /** The clock of the events. */
  now: () => number;
  emit(event: EventBody): void;
  /** A note that is there already, as after a resume, is not repeated. */
  note(note: Note, execution?: ExecutionId): void;
  startEffect(execution: ExecutionId, call: Call, options: { prompt?: PromptToken[]; reused?: true }): number;
  finishEffect(effect: number, end: EffectEnd): void;
  commit(): void;
  /** There while a commit is waiting for its turn. It never rejects. */
  readonly delayed: Promise<void> | undefined;
}

/** A log that cannot be written is reported to `onFailure`, not thrown into whichever step happened to be writing. */
export function createJournal(
  log: LogPort,
  earlier: readonly RunEvent[],
  onFailure: (error: unknown) => void,
): Journal {
  const view = viewOf(earlier);
  const pack = createPromptPacker();
  const now = steadyClock(view.lastEventAt);

  function guarded(write: () => void): void {
    try {
      write();
    } catch (error) {
      onFailure(error);
    }
  }

  function emit(body: EventBody): void {
    const event = Object.assign(body, { at: now() });
    applyEvent(view, event);
    guarded(() => log.append(event));
  }

  let delayed: Promise<void> | undefined;
  const commit = (): void => guarded(() => void (delayed = log.commit()?.catch(onFailure)));

  return {
    view,
    now,
    emit,
    commit,
    get delayed() {
      return delayed;
    },
    note(note, execution) {
      const { notes } = view.executions.get(execution ?? '') ?? view;
      if (!notes.some((known) => jsonEqual(known, note))) emit({ type: 'note', execution, note });
    },
    startEffect(execution, call, { prompt, reused }) {
      const effect = view.effects.size + 1;
      emit({
        type: 'effect-started',
        execution,
        effect,
        call,
        prompt: prompt && pack(effect, prompt),
        reused,
      });
      if (!reused) commit();
      return effect;
    },
    finishEffect(effect, end) {
      emit({ type: 'effect-finished', effect, end });
      if (!view.effects.get(effect)?.reused) commit();
    },
  };
}
