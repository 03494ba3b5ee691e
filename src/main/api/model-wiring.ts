import type { Environment } from '../app/app.ts';
import { ModelError, type ModelPort } from '../engine/ports/model.ts';
import { textOf } from '../log/chat.ts';
import { reasonOf } from '../messages/errors/index.ts';
import type { Model, ModelFunction } from './model.ts';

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
        throw new ModelError(reasonOf(error), { transient: false });
      }
    },
  };
}
