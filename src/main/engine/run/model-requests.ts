import { chooseSettings } from '../../chain/model-settings.ts';
import type { ModelReply, PromptPosition } from '../../log/chat.ts';
import type { EffectEnd, ExecutionId, ModelCall, PromptToken } from '../../log/events.ts';
import { tokensOf } from '../../log/prompts.ts';
import { reasonOf, RepriseError } from '../../messages/errors/index.ts';
import { describe, message, unworded, worded } from '../../messages/index.ts';
import type { Message } from '../../messages/wording.ts';
import { endingOf } from '../ports/finish-reasons.ts';
import { ModelError, type ModelRequest } from '../ports/model.ts';
import type { ReadyQuestion } from '../reading/question.ts';
import { sleep, untilAborted } from '../timing.ts';
import type { RunInProgress } from './level.ts';
import { isWorthCaching } from './prefix-gate.ts';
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
export async function askModel(asker: ModelAsker, question: ReadyQuestion): Promise<ModelReply> {
  const { purpose, messages, functions, outputSchema, acceptAnyReply, reading } = question;
  const asked = {
    settings: chooseSettings(question.settings, asker.run.inputs.model),
    functions,
    outputSchema,
  };
  const sending: Sending = {
    call: {
      kind: 'model',
      purpose: describe(purpose, 'terminal'),
      about: purpose,
      ...asked,
      ...(reading && { reading }),
    },
    request: {
      ...asked,
      messages,
      cacheUpTo: cacheMark(question, asker.run),
      reasoningEffort: asker.run.inputs.reasoningEffort,
    },
    prompt: tokensOf(messages),
    acceptAnyReply,
  };

  asker.signal.throwIfAborted();
  const recorded = asker.recall(sending.call, sending.prompt);
  if (recorded?.error) {
    const reason = unworded(recorded.error);
    throw recorded.reply?.finishReason && !recorded.error.tooLong && whyUnusable(recorded.reply)
      ? new RepriseError(reason)
      : new ModelError(reason, { transient: false, tooLong: recorded.error.tooLong });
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

/** Where the prompt is to be cached up to, if it is worth that. */
function cacheMark({ messages, sharedUpTo }: ReadyQuestion, run: RunInProgress): PromptPosition | undefined {
  if (!sharedUpTo || !run.repeatsTask) return undefined;
  const { message: index, piece } = sharedUpTo;
  const start = [
    ...tokensOf(messages.slice(0, index)),
    ...(messages[index]?.content.slice(0, piece + 1) ?? []),
  ];
  return isWorthCaching(start) ? sharedUpTo : undefined;
}

function whyUnusable(reply: ModelReply): Message | undefined {
  const { finishReason: reason, text, functionCalls, refusal, stoppedAt } = reply;
  if (stoppedAt) return message('reply-stopped', { limit: stoppedAt });
  if (refusal) return message('reply-refused', { words: refusal });
  if (endingOf(reason) === 'cut') return message('reply-cut-off');
  if (reason && endingOf(reason) === 'withheld') return message('reply-withheld', { reason });
  return text.trim() || functionCalls?.length ? undefined : message('reply-empty');
}

async function sendOnce(
  { run, execution, signal }: ModelAsker,
  { call, request, prompt, acceptAnyReply }: Sending,
): Promise<ModelReply> {
  const { journal, ports, gate } = run;
  const sent = { model: request.settings.model, prompt };
  for (let hold = gate.holds(sent); hold; hold = gate.holds(sent)) await untilAborted(hold, signal);
  signal.throwIfAborted();
  const settle = ports.model.admit?.(request);
  const pass = gate.enter(sent);
  const effect = journal.startEffect(execution, call, { prompt });
  const end: EffectEnd = {};
  try {
    // A log that could not be written has just stopped the run, and what cannot be recorded is not sent.
    signal.throwIfAborted();
    const completion = ports.model.complete(request, {
      signal,
      onDelta: (delta) => {
        pass.read();
        if (!signal.aborted) journal.emit({ type: 'delta', effect, delta });
      },
    });
    end.reply = await untilAborted(completion, signal);
    pass.read();
    const problem = acceptAnyReply ? undefined : whyUnusable(end.reply);
    if (problem) throw new RepriseError(problem);
    return end.reply;
  } catch (error) {
    const known = error instanceof ModelError ? error : undefined;
    const kind = known?.transient ? 'transient' : 'failed';
    end.reply ??= known?.partial ?? streamedSoFar(run, effect);
    end.error = { kind: signal.aborted ? 'aborted' : kind, ...worded(reasonOf(error)) };
    if (known?.tooLong) end.error.tooLong = true;
    throw error;
  } finally {
    pass.leave();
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
