/** How servers name each parameter when they refuse it. */
export const mentions = {
  stream_options: /stream_options|include_usage/i,
  temperature: /\btemperature\b/i,
  max_tokens: /\bmax_tokens\b/i,
  reasoning_effort: /reasoning[_. ]effort|support thinking|think(ing)? (value|level)/i,
  json_schema: /response_format|text\.format/i,
  json_object: /response_format|json_object/i,
  cache_control: /cache_control/i,
};
export type Parameter = keyof typeof mentions;

/** What a server may refuse, and a request can do without. The library stores these names. */
export const adaptable = [
  ...(Object.keys(mentions) as Parameter[]),
  'strict',
  'chat',
  'tools_in_chat',
  'reasoning_with_tools',
  'responses',
] as const;
export type Adaptable = (typeof adaptable)[number];
export type Refusals = ReadonlySet<Adaptable>;
