import type { Environment } from '../app/app.ts';
import { ModelError, type ModelPort } from '../engine/ports/model.ts';
import { textOf } from '../log/chat.ts';
import { messageOf } from '../messages/errors/index.ts';

/** Any OpenAI-compatible server. */
export interface ModelServer {
  baseUrl: string;
  name: string;
  apiKey?: string;
}

/** Gives the reply to one request. Throwing fails the step. */
export type ModelFunction = (request: {
  messages: { role: string; content: string }[];
  /** Empty unless the chain names one. */
  model: string;
  temperature: number;
  maxTokens: number | null;
  signal: AbortSignal;
}) => string | Promise<string>;

export type Model = ModelServer | ModelFunction;

/** A model that is given takes the place of the environment's, whose key must not go to it. */
export function environmentFor(model: Model | undefined): Environment {
  if (!model) return process.env;
  const server = typeof model === 'function' ? undefined : model;
  return {
    ...process.env,
    OPENAI_BASE_URL: server?.baseUrl,
    OPENAI_MODEL: server?.name,
    OPENAI_API_KEY: server?.apiKey,
  };
}

export function portFor(answer: ModelFunction): ModelPort {
  return {
    async complete({ messages, settings }, { signal }) {
      try {
        const text = await answer({
          messages: messages.map(({ role, content }) => ({ role, content: textOf(content) })),
          model: settings.model,
          temperature: settings.temperature,
          maxTokens: settings.max_tokens,
          signal,
        });
        return { text, finishReason: 'stop', usage: null };
      } catch (error) {
        throw new ModelError(messageOf(error), { transient: false });
      }
    },
  };
}
