// Kept apart from their wiring, so that the published types do not reach into the app layer.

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
