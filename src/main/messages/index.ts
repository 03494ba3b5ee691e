// Makes messages, and words them.
import { errors } from './errors/catalogue.ts';
import { adviceOf, type FindingWording } from './finding-wording.ts';
import { findings } from './findings/catalogue.ts';
import { notes } from './notes/catalogue.ts';
import { purposes } from './purposes/request.ts';
import type { Advice, Group, Language, Message, Param, Params, ParamsArgument, Worded } from './wording.ts';

/** Who is spoken to: the window in one of its languages, or the terminal, the API and a run's record. */
export type Voice = Language | 'terminal';

const messages = { ...errors, ...notes, ...purposes };
const entries = new Map<string, Advice | FindingWording>(Object.entries({ ...findings, ...messages }));

export type MessageCode = keyof typeof messages;

export function message<Code extends MessageCode>(
  code: Code,
  ...[params]: ParamsArgument<(typeof messages)[Code][keyof (typeof messages)[Code]]>
): Message {
  return { code, params: params ?? {} };
}

/** Words from outside, such as a tool's own exception, which are shown as they came. */
export const verbatim = (text: string): Message => message('verbatim', { text });

function wordParam(param: Param, voice: Voice): string {
  if (typeof param !== 'object') return String(param);
  return [param]
    .flat()
    .map((item) => describe(item, voice))
    .join('\n');
}

export function fill(advice: Advice, params: Params, voice: Voice): string {
  return (advice[voice] ?? advice.en).replace(/\{(\w+)\}/g, (placeholder, name: string) =>
    // Library format 3 keeps the Russian of a `cause` beside it, as `cause_ru`.
    wordParam(params[`${name}_${voice}`] ?? params[name] ?? placeholder, voice),
  );
}

/** A code that only a later release knows, or none at all, gives the stored English. */
export function describe(said: Message | Worded, voice: Voice): string {
  const { code = '', params = {} } = said;
  const entry = entries.get(code);
  if (!entry) return 'message' in said ? said.message : code;
  if (!('problem' in entry)) return fill(entry, params, voice);
  const { problem, remedy } = adviceOf(entry, params);
  return [problem, remedy].map((part) => fill(part, params, voice)).join(' ');
}

export const groupOf = (code: string): Group | undefined => entries.get(code)?.group;

export function worded({ code, params }: Message): Message & Worded {
  return { code, params, message: describe({ code, params }, 'terminal') };
}

/** What was stored, as a parameter of another message. */
export function unworded({ code, params = {}, message: text }: Worded): Message {
  return code !== undefined && entries.has(code) ? { code, params } : verbatim(text);
}

/** Parameters as programs are promised them: text and numbers only, with a cause in both languages. */
export function flatParams(params: Params): Record<string, string | number> {
  const flat: Record<string, string | number> = {};
  for (const [name, param] of Object.entries(params)) {
    flat[name] = typeof param === 'object' ? wordParam(param, 'terminal') : param;
    if (name === 'cause' && typeof param === 'object') flat.cause_ru = wordParam(param, 'ru');
  }
  return flat;
}
