import { endingOf } from '../../engine/ports/finish-reasons.ts';
import { ModelError, type ModelPort, type ModelRequest } from '../../engine/ports/model.ts';
import type { ModelReply, ReplyDelta } from '../../log/chat.ts';
import { message } from '../../messages/index.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import {
  adaptationNote,
  isBadRequest,
  parametersOf,
  refusalsIn,
  usesResponses,
  type Refusal,
} from './adapt.ts';
import type { Adaptable, Refusals } from './adaptable.ts';
import { createAsker, createCaller } from './caller.ts';
import { emptyDraft, replyOf, type ReplyDraft } from './draft.ts';
import { diagnose } from './failure.ts';
import { gigaChatBody } from './gigachat-body.ts';
import { secretsOf, type Connection } from './http.ts';
import { askOllamaWindow, leastWindowFor, mayBeCut, paddedRequest } from './ollama.ts';
import { readReply } from './read-reply.ts';
import { createLiveView } from './reasoning.ts';
import { requestBody, type RequestBody } from './request-body.ts';
import { asChatChunk, responsesBody } from './responses.ts';

/** What the models of one server are known to refuse. */
export interface RefusalMemory {
  recall(model: string): readonly Adaptable[];
  remember(model: string, refused: readonly Adaptable[]): void;
}

interface Watch {
  signal: AbortSignal;
  onDelta: (delta: ReplyDelta) => void;
}

const shortestCheckedPrompt = 4000;
const mostCharactersPerToken = 8;

function doubtsAbout({ messages }: ModelRequest, { usage, finishReason }: ModelReply): Note[] {
  const pieces = messages.flatMap(({ content }) => content);
  const characters = pieces.reduce((sum, piece) => sum + (typeof piece === 'string' ? piece.length : 0), 0);
  const dropped =
    usage && characters > shortestCheckedPrompt && usage.prompt * mostCharactersPerToken < characters;
  return [
    ...(dropped ? [note('prompt-truncated', { characters, tokens: usage.prompt })] : []),
    ...(finishReason && !endingOf(finishReason)
      ? [note('finish-reason-unknown', { reason: finishReason })]
      : []),
  ];
}

/** A route that proved to be missing is not the way to go next time. */
function worthRemembering(learnt: readonly Refusal[], refused: Refusals): Adaptable[] {
  const isDeadEnd = (name: Adaptable): boolean =>
    refused.has('responses') && (name === 'chat' || name === 'tools_in_chat');
  return learnt.filter((one) => one.lasting && !isDeadEnd(one.refused)).map((one) => one.refused);
}

/** The model port of one OpenAI-compatible server. Nothing is loaded or contacted before the first request. */
export function createModelPort(connection: Connection, memory: RefusalMemory): ModelPort {
  const call = createCaller(connection);
  const ask = createAsker(connection, call);
  const noted = new Set<string>();

  async function send(
    request: ModelRequest,
    refused: Refusals,
    draft: ReplyDraft,
    { signal, onDelta }: Watch,
  ): Promise<void> {
    const body = requestBody(request, refused, connection);
    const viaResponses = usesResponses(body, refused);
    const chatBody = connection.dialect === 'gigachat' ? (gigaChatBody(body) as RequestBody) : body;
    const response = await call(
      (client, options) =>
        viaResponses
          ? client.responses.create(responsesBody(request, body), options)
          : client.chat.completions.create(chatBody, options),
      { signal },
    );
    const show = createLiveView(secretsOf(connection), onDelta);
    await readReply(response, { draft, show, request, translate: viaResponses ? asChatChunk : undefined });
    show('', '', true);
  }

  async function failure(error: unknown, draft: ReplyDraft): Promise<ModelError> {
    const { message: reason, ...details } = await diagnose(error, connection);
    const partial = draft.length > 0 || draft.usage ? replyOf(draft, secretsOf(connection)) : undefined;
    return new ModelError(reason, { ...details, partial });
  }

  async function sendAdapting(
    request: ModelRequest,
    watch: Watch,
  ): Promise<{ draft: ReplyDraft; refusals: Refusal[] }> {
    const { model } = request.settings;
    const known = memory.recall(model).map((refused) => ({ refused, lasting: true }));
    const learnt: Refusal[] = [];
    // Each turn but the last adds a refusal, and there are only so many, so this ends.
    for (;;) {
      const refusals = [...known, ...learnt];
      const refused = new Set(refusals.map((one) => one.refused));
      const remember = (): void => {
        const lasting = worthRemembering(learnt, refused);
        if (lasting.length > 0) memory.remember(model, lasting);
      };
      const draft = emptyDraft();
      try {
        await send(request, refused, draft, watch);
      } catch (error) {
        watch.signal.throwIfAborted();
        const blamed = refusalsIn(error, requestBody(request, refused, connection), refused);
        learnt.push(...blamed);
        if (blamed.length > 0) continue;
        // If the request is still a bad one, the parameters were not to blame.
        if (!isBadRequest(error)) remember();
        throw await failure(error, draft);
      }
      remember();
      return { draft, refusals };
    }
  }

  /** One note for each change that this request underwent, unless an earlier reply has had it. */
  function adaptationNotes(request: ModelRequest, refusals: readonly Refusal[]): Note[] {
    if (refusals.length === 0) return [];
    const wanted: Adaptable[] = parametersOf(
      requestBody({ ...request, messages: [] }, new Set(), connection),
    );
    if (request.outputSchema && refusals.some(({ refused }) => refused === 'json_schema'))
      wanted.push('json_object');
    if (request.functions?.length) wanted.push('reasoning_with_tools');
    const notes = refusals.flatMap(
      (one) => (wanted.includes(one.refused) && adaptationNote(one, request)) || [],
    );
    const fresh = notes.filter((one) => !noted.has(JSON.stringify(one)));
    for (const one of fresh) noted.add(JSON.stringify(one));
    return fresh;
  }

  /** Throws if Ollama has cut the prompt. Only a count that looks cut costs a second request. */
  async function checkOllamaWindow(
    request: ModelRequest,
    reply: ModelReply,
    signal: AbortSignal,
  ): Promise<Note[]> {
    const { model } = request.settings;
    const { usage } = reply;
    if (!usage) return [];
    const window = await askOllamaWindow(ask, model, signal);
    if (mayBeCut(request, usage.prompt, window ?? leastWindowFor(usage.prompt))) {
      const { draft } = await sendAdapting(paddedRequest(request), { signal, onDelta: () => {} });
      if (draft.usage && draft.usage.prompt <= usage.prompt) {
        const reason = window
          ? message('prompt-cut', { model, window })
          : message('prompt-cut-unmeasured', { model, tokens: usage.prompt });
        throw new ModelError(reason, { transient: false, tooLong: true, partial: reply });
      }
    }
    return window && usage.prompt + usage.completion > window
      ? [note('window-overrun', { model, window })]
      : [];
  }

  return {
    async complete(request, watch) {
      const { draft, refusals } = await sendAdapting(request, watch);
      const reply = replyOf(draft, secretsOf(connection));
      const ofWindow = draft.isFromOllama ? await checkOllamaWindow(request, reply, watch.signal) : [];
      const notes = [...adaptationNotes(request, refusals), ...doubtsAbout(request, reply), ...ofWindow];
      return notes.length > 0 ? { ...reply, notes } : reply;
    },
  };
}
