// The tools that chains made in CARE, and generated chains, call by name.
import type { JsonObject } from '../../../chain/json.ts';
import { calculate } from '../../../engine/python/calculator.ts';
import { pythonText, strip } from '../../../engine/python/text.ts';
import type { ShownFile } from '../../../engine/run-inputs.ts';
import { withTimeLimit } from '../../../engine/timing.ts';
import { RepriseError } from '../../../messages/errors/index.ts';
import { message } from '../../../messages/index.ts';
import type { Processes } from '../../processes/index.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { passagesInThread } from '../../reading/index.ts';
import type { Web } from '../../web/index.ts';
import type { LoadedTool } from '../toolbox.ts';
import { clip, requiredText } from './arguments.ts';
import { defaultReadLength, outlineFile, readFile, searchFiles } from './files.ts';
import { fetchUrl, httpRequest } from './http.ts';
import { fetchImage, pythonPlace, runInContainer, runInSandbox, runUnsandboxed } from './run-python.ts';
import { searchWeb, type SearchAccount } from './search.ts';

export interface BuiltInOptions {
  web: Web;
  /** It may also reach the user's own search server, which no other tool may for that reason. */
  webForSearch: Web;
  processes: Processes;
  sandbox: Sandbox;
  settings: {
    searchHits: number;
    maxTextLength: number;
    pythonSeconds: number;
    sandboxedPython: boolean;
    unsandboxedPython: boolean;
  };
  /** Throws if no provider is set up. */
  searchAccount: () => Promise<SearchAccount>;
  /** Throws unless the tool is approved. Asked of those that carry the tag `external`. */
  permit: (tool: string) => void;
}

interface BuiltIn extends Pick<LoadedTool, 'isContained' | 'prepare'> {
  description: string;
  tags: string[];
  required: string[];
  optional?: string[];
  seconds?: number;
  /** What a model is told of some of the arguments. */
  hints?: Record<string, string>;
  run(args: JsonObject, signal: AbortSignal, files: readonly ShownFile[]): string | Promise<string>;
}

const webTags = ['information', 'external', 'web'];
const fileTags = ['information', 'files'];
const pathHint = 'The name of an attached file.';

function currentDatetime(): string {
  const now = new Date();
  const part = (options: Intl.DateTimeFormatOptions): string =>
    now.toLocaleDateString('en', { ...options, timeZone: 'UTC' });
  const date = `${part({ day: '2-digit' })} ${part({ month: 'long' })} ${now.getUTCFullYear()}`;
  return `${now.toISOString().slice(0, 19)}+00:00 (${part({ weekday: 'long' })}, ${date})`;
}

function pythonTool({
  processes,
  sandbox,
  settings,
  permit,
}: Pick<BuiltInOptions, 'processes' | 'sandbox' | 'settings' | 'permit'>): BuiltIn {
  const place = pythonPlace(settings);
  const isContained = place === 'sandbox';
  const subset =
    ' It has functions, json, re, math and datetime, but no classes, other modules, files or network.';
  async function prepare(signal: AbortSignal): Promise<void> {
    permit('run_python');
    await fetchImage(processes, signal);
  }
  return {
    description: `Runs Python code, and gives its exit status and what it printed.${isContained ? subset : ''}`,
    tags: ['code', 'compute', 'external'],
    required: ['code'],
    seconds: settings.pythonSeconds,
    isContained,
    prepare: place === 'docker' ? prepare : undefined,
    async run(args, signal) {
      requiredText(args, 'code');
      const source = pythonText(args.code ?? '');
      const runner = place === 'own' ? runUnsandboxed : runInContainer;
      const { code, stdout, stderr } = await (isContained
        ? runInSandbox(source, sandbox, settings.pythonSeconds, signal)
        : runner(source, processes, signal));
      return strip(`[exit ${code}]\n${clip(strip(stdout + stderr), settings.maxTextLength)}`);
    },
  };
}

const define = ({
  web,
  webForSearch,
  processes,
  settings,
  searchAccount,
  sandbox,
  permit,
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
  read_file: {
    description: 'Reads the text of an attached file: its start, chosen pages, or a slice.',
    tags: fileTags,
    required: [],
    optional: ['path', 'pages', 'offset', 'length'],
    hints: {
      path: pathHint,
      pages: 'Such as "3" or "1-4,9".',
      offset: 'The number of characters to skip.',
      length: `The most characters to give, by default ${defaultReadLength}.`,
    },
    run: (args, _signal, files) => readFile(args, files),
  },
  file_outline: {
    description:
      'Lists the size and the pages, sheets or sections of an attached file. With no path, lists the files.',
    tags: fileTags,
    required: [],
    optional: ['path'],
    hints: { path: pathHint },
    run: (args, _signal, files) => outlineFile(args, files),
  },
  search_files: {
    description: 'Finds the passages of the attached files that best match some words, with their pages.',
    tags: fileTags,
    required: ['query'],
    optional: ['path'],
    hints: { query: 'Words in the language of the file.', path: 'The one attached file to search.' },
    run: (args, signal, files) => searchFiles(args, files, { choose: passagesInThread, signal }),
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
  run_python: pythonTool({ processes, sandbox, settings, permit }),
});

export const needsApproval = ({
  origin,
  tags,
  isContained,
}: Pick<LoadedTool, 'origin' | 'tags' | 'isContained'>): boolean =>
  origin === 'built-in' && tags.includes('external') && !isContained;

export function builtInTools(options: BuiltInOptions): LoadedTool[] {
  return Object.entries(define(options)).map(([name, tool]): LoadedTool => {
    const {
      description,
      tags,
      required,
      optional = [],
      hints = {},
      seconds = null,
      isContained,
      prepare,
    } = tool;
    const known = [...required, ...optional];
    const properties = Object.fromEntries(
      known.map((key): [string, JsonObject] => [key, hints[key] ? { description: hints[key] } : {}]),
    );
    return {
      name,
      description,
      tags,
      origin: 'built-in',
      isContained,
      prepare,
      parameters: { type: 'object', properties, required, additionalProperties: false },
      async call(args, { signal }, files = []) {
        if (needsApproval({ origin: 'built-in', tags, isContained })) options.permit(name);
        const unknown = Object.keys(args).find((key) => !known.includes(key));
        if (unknown !== undefined)
          throw new RepriseError('argument-not-taken', { tool: name, name: unknown });
        return withTimeLimit({ seconds, what: message('the-tool', { name }) }, signal, async (limited) =>
          tool.run(args, limited, files),
        );
      },
    };
  });
}
