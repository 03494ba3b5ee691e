// The six tools that chains made in CARE call by name.
import type { JsonObject } from '../../../chain/json.ts';
import { calculate } from '../../../engine/python/calculator.ts';
import { pythonText, strip } from '../../../engine/python/text.ts';
import { withTimeLimit } from '../../../engine/timing.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { message } from '../../../messages/index.ts';
import type { Processes } from '../../processes/index.ts';
import type { Web } from '../../web/index.ts';
import type { LoadedTool } from '../toolbox.ts';
import { clip, requiredText } from './arguments.ts';
import { fetchUrl, httpRequest } from './http.ts';
import { runInContainer, runUnsandboxed } from './run-python.ts';
import { searchWeb, type SearchAccount } from './search.ts';

export interface BuiltInOptions {
  web: Web;
  /** It may also reach the user's own search server, which no other tool may for that reason. */
  webForSearch: Web;
  processes: Processes;
  settings: { searchHits: number; maxTextLength: number; pythonSeconds: number; unsandboxedPython: boolean };
  /** Throws if no provider is set up. */
  searchAccount: () => Promise<SearchAccount>;
  /** Throws unless the tool is approved. Asked of those that carry the tag `external`. */
  permit: (tool: string) => void;
}

interface BuiltIn {
  description: string;
  tags: string[];
  required: string[];
  optional?: string[];
  seconds?: number;
  run(args: JsonObject, signal: AbortSignal): string | Promise<string>;
}

const webTags = ['information', 'external', 'web'];

function currentDatetime(): string {
  const now = new Date();
  const part = (options: Intl.DateTimeFormatOptions): string =>
    now.toLocaleDateString('en', { ...options, timeZone: 'UTC' });
  const date = `${part({ day: '2-digit' })} ${part({ month: 'long' })} ${now.getUTCFullYear()}`;
  return `${now.toISOString().slice(0, 19)}+00:00 (${part({ weekday: 'long' })}, ${date})`;
}

const define = ({
  web,
  webForSearch,
  processes,
  settings,
  searchAccount,
}: BuiltInOptions): Record<string, BuiltIn> => ({
  web_search: {
    description: 'Searches the web, and gives the title, address and a snippet of each hit.',
    tags: webTags,
    required: ['query'],
    seconds: 45,
    run: async (args, signal) =>
      searchWeb(requiredText(args, 'query'), await searchAccount(), {
        web: webForSearch,
        count: settings.searchHits,
        signal,
      }),
  },
  fetch_url: {
    description: 'Gives the text of a web page.',
    tags: webTags,
    required: ['url'],
    seconds: 30,
    run: (args, signal) => fetchUrl(args, { web, maxLength: settings.maxTextLength, signal }),
  },
  http_request: {
    description: 'Sends an HTTP request, and gives the status, content type and body of the answer.',
    tags: webTags,
    required: ['url'],
    optional: ['method', 'headers', 'params', 'json_body', 'data'],
    seconds: 30,
    run: (args, signal) => httpRequest(args, { web, maxLength: settings.maxTextLength, signal }),
  },
  calculator: {
    description: 'Works out an arithmetic expression, such as "sqrt(2) * (3 + 4)".',
    tags: ['math', 'compute'],
    required: ['expression'],
    run: (args) => calculate(requiredText(args, 'expression')),
  },
  current_datetime: {
    description: 'Gives the date and time in UTC.',
    tags: ['time', 'utility'],
    required: [],
    run: currentDatetime,
  },
  run_python: {
    description: 'Runs Python code, and gives its exit status and what it printed.',
    tags: ['code', 'compute', 'external'],
    required: ['code'],
    seconds: settings.pythonSeconds,
    async run(args, signal) {
      requiredText(args, 'code');
      const runner = settings.unsandboxedPython ? runUnsandboxed : runInContainer;
      const { code, stdout, stderr } = await runner(pythonText(args.code ?? ''), processes, signal);
      return strip(`[exit ${code}]\n${clip(strip(stdout + stderr), settings.maxTextLength)}`);
    },
  },
});

export const needsApproval = ({ origin, tags }: Pick<LoadedTool, 'origin' | 'tags'>): boolean =>
  origin === 'built-in' && tags.includes('external');

export function builtInTools(options: BuiltInOptions): LoadedTool[] {
  return Object.entries(define(options)).map(([name, tool]): LoadedTool => {
    const { description, tags, required, optional = [], seconds = null } = tool;
    const known = [...required, ...optional];
    const properties = Object.fromEntries(known.map((key) => [key, {}]));
    return {
      name,
      description,
      tags,
      origin: 'built-in',
      parameters: { type: 'object', properties, required, additionalProperties: false },
      async call(args, { signal }) {
        if (needsApproval({ origin: 'built-in', tags })) options.permit(name);
        const unknown = Object.keys(args).find((key) => !known.includes(key));
        if (unknown !== undefined)
          throw new RepriseError('argument-not-taken', { tool: name, name: unknown });
        return withTimeLimit({ seconds, what: message('the-tool', { name }) }, signal, async (limited) =>
          tool.run(args, limited),
        );
      },
    };
  });
}
