import type { Connection } from './http.ts';

/** Gemini lists `models/NAME`, and Yandex `gpt://FOLDER/NAME`. */
const prefix = /^(models\/|gpt:\/\/[^/]+\/)/;
/** The default tag at Ollama and Yandex, and OpenRouter's ways of routing. Its `:free` is another model. */
const suffix = /([:/]latest|(:(nitro|floor|exacto|online))+)$/;

/** What is the same in all the names that a server takes for one model. */
export const plainModelName = (name: string): string => name.replace(prefix, '').replace(suffix, '');

export function fullModelName(name: string, { folder }: Connection): string {
  return folder && !name.includes('://') ? `gpt://${folder}/${name}` : name;
}
