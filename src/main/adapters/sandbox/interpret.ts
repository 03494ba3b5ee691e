import { Monty, MontyError, MontyRuntimeError, MontySyntaxError } from '@pydantic/monty';
import type { SandboxEnd, SandboxJob, SandboxVerdict } from '../../engine/ports/programs.ts';

const maxMemory = 256 * 1024 * 1024;
const scriptName = 'code.py';

/**
 * Follows the source, so that its line numbers hold. JSON is read and written on Python's side, where a long whole
 * number keeps its digits and a set is not mistaken for something else.
 */
const caller = `

import json as _reprise_json

def _reprise_check(value):
    if isinstance(value, dict):
        for key, item in value.items():
            if not isinstance(key, str):
                raise TypeError(f"the key {key!r} is not text")
            _reprise_check(item)
    elif isinstance(value, (list, tuple)):
        for item in value:
            _reprise_check(item)

def _reprise_write(value):
    try:
        _reprise_check(value)
        text = _reprise_json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        return [True, text[:_reprise_limit + 1]]
    except (TypeError, ValueError, RecursionError) as error:
        return [False, str(error)]

_reprise_write(run(_reprise_json.loads(_reprise_input)))
`;

function verdictOn(error: unknown): SandboxVerdict {
  if (!(error instanceof MontyError)) return { end: 'raised', cause: String(error) };
  const { typeName, message } = error.exception;
  const said = `${typeName}: ${message}`.slice(0, 2000);
  if (error instanceof MontySyntaxError) return { end: 'unparsed', cause: said };
  if (typeName === 'TimeoutError' && message.startsWith('time limit exceeded')) return { end: 'timed-out' };
  const frame = error instanceof MontyRuntimeError ? error.traceback().at(-1) : undefined;
  const cause = frame ? `${said} (${scriptName}:${frame.line})` : said;
  const isLacking =
    ['NotImplementedError', 'ModuleNotFoundError', 'ImportError'].includes(typeName) ||
    (typeName === 'AttributeError' && /^module '|^'str' object has no attribute 'format/.test(message));
  return { end: isLacking ? 'unsupported' : 'raised', cause };
}

function evaluate(
  { source, task, seconds, maxOutputBytes }: SandboxJob,
  print: (text: string) => void,
): SandboxVerdict {
  // By itself first, so that what follows cannot complete a source that is cut off.
  const alone = new Monty(source, { scriptName, inputs: ['__name__'] });
  if (task.kind === 'parse') return { end: 'returned', json: 'null' };
  const options = {
    limits: { maxDurationSecs: seconds, maxMemory },
    printCallback: (_stream: string, text: string) => print(text),
  };
  if (task.kind === 'script') {
    alone.run({ ...options, inputs: { __name__: '__main__' } });
    return { end: 'returned', json: 'null' };
  }
  const inputs = { __name__: 'code', _reprise_input: task.input, _reprise_limit: maxOutputBytes };
  const whole = new Monty(source + caller, { scriptName, inputs: Object.keys(inputs) });
  const [isJson, text] = whole.run({ ...options, inputs }) as [boolean, string];
  if (!isJson) return { end: 'not-json', cause: text.slice(0, 2000) };
  return Buffer.byteLength(text) > maxOutputBytes ? { end: 'too-large' } : { end: 'returned', json: text };
}

export function interpret(job: SandboxJob): SandboxEnd {
  const started = performance.now();
  let printed = '';
  let verdict: SandboxVerdict;
  try {
    verdict = evaluate(job, (text) => {
      if (printed.length < job.maxOutputBytes) printed += text;
    });
  } catch (error) {
    verdict = verdictOn(error);
  }
  const stdout = Buffer.from(printed).subarray(0, job.maxOutputBytes).toString();
  return { ...verdict, stdout, seconds: Math.round(performance.now() - started) / 1000 };
}
