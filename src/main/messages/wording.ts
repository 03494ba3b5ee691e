export const languages = ['en', 'ru'] as const;
export type Language = (typeof languages)[number];

/** One sentence or two in every language. `{name}` stands for a parameter. */
export type Wording = Readonly<Record<Language, string>>;

/** Messages that are handled alike: the library cannot be used, a chain cannot be had, or an approval is wanted. */
export type Group = 'library' | 'chain' | 'approval' | 'budget';

/** Where the way out is a command or a flag, `terminal` says so, in English. The window never shows it. */
export type Advice = Wording & { readonly terminal?: string; readonly group?: Group };

/** Something to say, in no language yet. */
export type Message = { code: string; params: Params };

/** A list of messages is worded one to a line. */
export type Param = string | number | Message | Message[];
export type Params = Readonly<Record<string, Param>>;

/** A message as a run stores it, with its English for CARL's record and RE-PLAN. Library format 3 has only that. */
export type Worded = Partial<Message> & { message: string };

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Exclude<Name, `{${string}`> | Placeholders<Rest>
  : never;

/** The argument that fills a text: one value for each placeholder, or nothing if it has none. */
export type ParamsArgument<Text> = [Placeholders<Text>] extends [never]
  ? []
  : [params: Record<Placeholders<Text>, Param>];

/** The same message with every text among its parameters changed, however deep it lies. */
export function mapTexts({ code, params }: Message, change: (text: string) => string): Message {
  const changed = (param: Param): Param => {
    if (typeof param !== 'object') return typeof param === 'string' ? change(param) : param;
    return Array.isArray(param) ? param.map((item) => mapTexts(item, change)) : mapTexts(param, change);
  };
  return {
    code,
    params: Object.fromEntries(Object.entries(params).map(([name, param]) => [name, changed(param)])),
  };
}

export function inEachLanguage(say: (language: Language) => string): Wording {
  return { en: say('en'), ru: say('ru') };
}
