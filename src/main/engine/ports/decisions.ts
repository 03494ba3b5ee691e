import type { JsonObject } from '../../chain/json.ts';

export const decisionProviders = {
  openai: { baseUrl: 'https://api.openai.com/v1', keyVariable: 'OPENAI_API_KEY' },
  azure_openai: { baseUrl: null, keyVariable: 'AZURE_OPENAI_API_KEY' },
  openrouter: { baseUrl: 'https://openrouter.ai/api/alpha', keyVariable: 'OPENROUTER_API_KEY' },
} as const;

export type DecisionProvider = keyof typeof decisionProviders;

/** Where a decision is asked for, with which key and about what. This is what the user approves. */
export interface DecisionUse {
  provider: DecisionProvider;
  /** With no slash at its end. */
  baseUrl: string;
  keyVariable: string;
  /** The references that make the state. */
  sources: string[];
}

export interface DecisionPort {
  /** Makes one attempt, and gives the response. It rejects with a `ModelError` if the request fails. */
  ask(use: DecisionUse, body: JsonObject, signal: AbortSignal): Promise<JsonObject>;
}
