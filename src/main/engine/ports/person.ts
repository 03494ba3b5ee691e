export type Question = {
  request_id: string;
  step_number: number;
  step_title: string;
  prompt: string;
  /** Values to show under the prompt, as text. */
  shown: Record<string, string>;
  /** In code points. */
  min_length: number;
  max_length: number;
  sensitive: boolean;
  /** ISO 8601, or null if the step waits without limit. */
  deadline: string | null;
  /** It asks for leave to start a program. `shown` is then exact text, and any answer but a yes refuses. */
  confirms?: true;
};

export const isYes = (answer: string): boolean => /^\s*(y|yes|д|да)\s*$/iu.test(answer);

export type Answer = {
  value: string;
  source: 'flag' | 'terminal' | 'app' | 'api';
  actor_id: string | null;
};

export interface PersonPort {
  /** Null if there is nobody to ask. The signal withdraws the question. */
  ask(question: Question, signal: AbortSignal): Promise<Answer | null>;
}

export function fitsLength(
  { min_length, max_length }: Pick<Question, 'min_length' | 'max_length'>,
  answer: string,
): boolean {
  const length = Array.from(answer).length;
  return length >= min_length && length <= max_length;
}
