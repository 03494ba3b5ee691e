/** A server that departs from OpenAI's forms in a way that no refusal would reveal. */
export const dialects = ['anthropic', 'azure', 'gigachat', 'yandex'] as const;
export type Dialect = (typeof dialects)[number];

/** The kinds of GigaChat account. The first is a private person's. */
export const gigaChatScopes = ['GIGACHAT_API_PERS', 'GIGACHAT_API_B2B', 'GIGACHAT_API_CORP'] as const;

const hosts: Record<Dialect, RegExp> = {
  anthropic: /^api\.anthropic\.com$/,
  azure: /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/,
  gigachat: /^(api\.giga\.chat|gigachat\.devices\.sberbank\.ru)$/,
  yandex: /^(ai|llm)\.api\.cloud\.yandex\.net$/,
};

/** By the vendors' own addresses. */
export function dialectAt(baseUrl: string): Dialect | undefined {
  const url = URL.parse(baseUrl.trim());
  return url?.protocol === 'https:'
    ? dialects.find((dialect) => hosts[dialect].test(url.hostname))
    : undefined;
}
