// Servers have their own words for how a reply ended.

/** `withheld` is a filter's verdict. `broken` is the server's own failure, and worth another attempt. */
export type Ending = 'whole' | 'cut' | 'withheld' | 'broken';

const reasons: [Ending, RegExp][] = [
  ['whole', /^(stop|tool_calls|function_call|tool_use|end_turn|stop_sequence|eos|eos_token)$/i],
  ['cut', /^(length|max_tokens|max_output_tokens|model_length|model_context_window_exceeded)$/i],
  ['withheld', /^(content_filter|blacklist|refusal|safety|recitation|prohibited_content|sensitive)\b/i],
  ['broken', /^(error|insufficient_system_resource|abort|aborted|network_error)$|malformed_function_call/i],
];

/** Undefined for a reason that is not known. Some servers give none for a whole reply. */
export function endingOf(finishReason: string | null): Ending | undefined {
  return finishReason === null ? 'whole' : reasons.find(([, words]) => words.test(finishReason))?.[0];
}
