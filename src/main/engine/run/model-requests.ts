import { chooseSettings } from '../../chain/model-settings.ts';
import type { ModelReply } from '../../log/chat.ts';
import type { EffectEnd, ExecutionId, ModelCall, PromptToken } from '../../log/events.ts';
import { tokensOf } from '../../log/prompts.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { describe, message, unworded, worded } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { BudgetSpent, ModelError, type ModelRequest } from '../ports/model.ts';
import type { ModelQuestion } from '../step-context.ts';
import { sleep, untilAborted } from '../timing.ts';
import type { RunInProgress } from './level.ts';
import type { Recall } from './recall.ts';

const leastAttempts = 3;
const firstPause = 0.5;
const longestPause = 8;

export interface ModelAsker {
  run: RunInProgress;
  execution: ExecutionId;
  recall: Recall;
  signal: AbortSignal;
}

interface Sending {
  call: ModelCall;
  request: ModelRequest;
  prompt: PromptToken[];
  acceptAnyReply: boolean | undefined;
}

/** The only layer that sends a model request again. */
export async function askModel(asker: ModelAsker, question: ModelQuestion): Promise<ModelReply> {
  const { purpose, messages, functions, outputSchema, acceptAnyReply } = question;
  const asked = {
    settings: chooseSettings(question.settings, asker.run.inputs.model),
    functions,
    outputSchema,
  };
  const sending: Sending = {
    call: { kind: 'model', purpose: describe(purpose, 'terminal'), about: purpose, ...asked },
    request: { ...asked, messages },
    prompt: tokensOf(messages),
    acceptAnyReply,
  };

  asker.signal.throwIfAborted();
  const recorded = asker.recall(sending.call, sending.prompt);
  if (recorded?.error) {
    const reason = unworded(recorded.error);
    throw recorded.reply?.finishReason && whyUnusable(recorded.reply)
      ? new RepriseError(reason)
      : new ModelError(reason, { transient: false });
  }
  if (recorded?.reply) return recorded.reply;

  const attempts = Math.max(leastAttempts, question.retryMax ?? 0);
  for (let attempt = 1; ; attempt++) {
    try {
      return await sendOnce(asker, sending);
    } catch (error) {
      if (!(error instanceof ModelError && error.transient) || attempt === attempts) throw error;
      await sleep(
        Math.max(error.retryAfter, Math.min(firstPause * 2 ** (attempt - 1), longestPause)),
        asker.signal,
      );
    }
  }
}

function admit(
  { ports, control }: RunInProgress,
  request: ModelRequest,
): ((reply: ModelReply | undefined) => void) | undefined {
  try {
    return ports.model.admit?.(request);
  } catch (error) {
    if (error instanceof BudgetSpent) control.stop({ reason: 'budget', ...worded(error.reason) });
    throw error;
  }
}

function whyUnusable({ finishReason, text, functionCalls }: ModelReply): Message | undefined {
  if (finishReason === 'length') return message('reply-cut-off');
  if (finishReason === 'content_filter') return message('reply-withheld');
  return text.trim() || functionCalls?.length ? undefined : message('reply-empty');
}

async function sendOnce(
  { run, execution, signal }: ModelAsker,
  { call, request, prompt, acceptAnyReply }: Sending,
): Promise<ModelReply> {
  const { journal, ports } = run;
  signal.throwIfAborted();
  const settle = admit(run, request);
  const effect = journal.startEffect(execution, call, { prompt });
  const end: EffectEnd = {};
  try {
    // A log that could not be written has just stopped the run, and what cannot be recorded is not sent.
    signal.throwIfAborted();
    const completion = ports.model.complete(request, {
      signal,
      onDelta: (delta) => {
        if (!signal.aborted) journal.emit({ type: 'delta', effect, delta });
      },
    });
    end.reply = await untilAborted(completion, signal);
    const problem = acceptAnyReply ? undefined : whyUnusable(end.reply);
    if (problem) throw new RepriseError(problem);
    return end.reply;
  } catch (error) {
    const known = error instanceof ModelError ? error : undefined;
    const kind = known?.transient ? 'transient' : 'failed';
    end.reply ??= known?.partial ?? streamedSoFar(run, effect);
    end.error = { kind: signal.aborted ? 'aborted' : kind, ...worded(reasonOf(error)) };
    throw error;
  } finally {
    settle?.(end.reply);
    for (const note of end.reply?.notes ?? []) journal.note(note, execution);
    journal.finishEffect(effect, end);
  }
}

function streamedSoFar({ journal }: RunInProgress, effect: number): ModelReply | undefined {
  const streamed = journal.view.effects.get(effect)?.streamed;
  if (!streamed) return undefined;
  const reasoning = streamed.reasoning ? { text: streamed.reasoning, field: null } : undefined;
  return { text: streamed.text, reasoning, finishReason: null, usage: null };
}
