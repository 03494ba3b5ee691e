import type { OpenAI } from 'openai';
import { ModelError, type ModelPort, type ModelRequest } from '../../engine/ports/model.ts';
import type { ModelReply } from '../../log/chat.ts';
import { note, type Note } from '../../messages/notes/index.ts';
import { adaptationNote, isBadRequest, parametersOf, refusalIn } from './adapt.ts';
import type { Connection } from './http.ts';
import { emptyDraft, replyOf, type ReplyDraft } from './draft.ts';
import { diagnose } from './failure.ts';
import { readReply } from './read-reply.ts';
import { createLiveView } from './reasoning.ts';
import { requestBody, type AdaptableParameter } from './request-body.ts';

/** What the models of one server are known to refuse. */
export interface RefusalMemory {
  recall(model: string): readonly AdaptableParameter[];
  remember(model: string, refused: readonly AdaptableParameter[]): void;
}

const shortestCheckedPrompt = 4000;
const mostCharactersPerToken = 8;

function truncationNotes({ messages }: ModelRequest, { usage }: ModelReply): Note[] {
  const pieces = messages.flatMap(({ content }) => content);
  const characters = pieces.reduce((sum, piece) => sum + (typeof piece === 'string' ? piece.length : 0), 0);
  const dropped =
    usage && characters > shortestCheckedPrompt && usage.prompt * mostCharactersPerToken < characters;
  return dropped ? [note('prompt-truncated', { characters, tokens: usage.prompt })] : [];
}

/** The model port of one OpenAI-compatible server. Nothing is loaded or contacted before the first request. */
export function createModelPort(connection: Connection, memory: RefusalMemory): ModelPort {
  let client: Promise<OpenAI> | undefined;
  const noted = new Set<string>();

  /** One note for each change that this request underwent, unless an earlier reply has had it. */
  function adaptationNotes(request: ModelRequest, refused: ReadonlySet<AdaptableParameter>): Note[] {
    if (refused.size === 0) return [];
    const { model } = request.settings;
    const wanted = parametersOf(requestBody({ ...request, messages: [] }, new Set()));
    if (request.outputSchema && refused.has('json_schema')) wanted.push('json_object');
    const fresh = wanted.filter((name) => refused.has(name) && !noted.has(`${name} ${model}`));
    for (const name of fresh) noted.add(`${name} ${model}`);
    return fresh.map((name) => adaptationNote(name, model));
  }

  async function failure(error: unknown, draft: ReplyDraft): Promise<ModelError> {
    const { message, ...details } = await diagnose(error, connection);
    const partial = draft.length > 0 || draft.usage ? replyOf(draft, connection.key) : undefined;
    return new ModelError(message, { ...details, partial });
  }

  return {
    async complete(request, { signal, onDelta }) {
      const { model, max_tokens: maxTokens } = request.settings;
      const refused = new Set(memory.recall(model));
      const learnt: AdaptableParameter[] = [];

      // Each turn but the last takes a parameter out of the body, so this ends.
      for (;;) {
        const body = requestBody(request, refused);
        const draft = emptyDraft();
        const show = createLiveView(connection.key, onDelta);
        try {
          client ??= import('./client.ts').then(({ openClient }) => openClient(connection));
          const response = await (await client).chat.completions.create(body, { signal }).asResponse();
          await readReply(response, { draft, show, maxTokens });
        } catch (error) {
          signal.throwIfAborted();
          const refusal = refusalIn(error, body);
          for (const name of refusal?.refused ?? []) refused.add(name);
          if (refusal?.lasting) learnt.push(...refusal.refused);
          if (refusal) continue;
          // If the request is still a bad one, the parameters were not to blame.
          if (learnt.length > 0 && !isBadRequest(error)) memory.remember(model, learnt);
          throw await failure(error, draft);
        }
        if (learnt.length > 0) memory.remember(model, learnt);
        show('', '', true);
        const reply = replyOf(draft, connection.key);
        const notes = [...adaptationNotes(request, refused), ...truncationNotes(request, reply)];
        return notes.length > 0 ? { ...reply, notes } : reply;
      }
    },
  };
}
