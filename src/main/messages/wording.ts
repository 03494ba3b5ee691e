export const languages = ['en', 'ru'] as const;
export type Language = (typeof languages)[number];

/** One sentence or two in every language. `{name}` stands for a parameter. */
export type Wording = Readonly<Record<Language, string>>;

/** Where the way out is a command or a flag, `terminal` says so, in English. The window never shows it. */
export type Advice = Wording & { readonly terminal?: string };

export type Params = Readonly<Record<string, string | number>>;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;

/** The argument that fills a text: one value for each placeholder, or nothing if it has none. */
export type ParamsArgument<Text> = [Placeholders<Text>] extends [never]
  ? []
  : [params: Record<Placeholders<Text>, string | number>];

export function fill(text: string, params: Params): string {
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => String(params[name] ?? placeholder));
}

export function inEachLanguage(say: (language: Language) => string): Wording {
  return { en: say('en'), ru: say('ru') };
}
