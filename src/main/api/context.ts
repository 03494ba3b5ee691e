import type { App } from '../app/app.ts';
import type { Json } from '../chain/json.ts';
import { readProvenance } from '../chain/provenance.ts';
import { startingMemory, type AttachedFile } from '../engine/run-inputs.ts';
import { RepriseError } from '../messages/errors/index.ts';
import { describe } from '../messages/index.ts';
import type { Chain } from './chain.ts';
import { withSavedChain } from './library.ts';

export interface ContextOptions {
  /** The task. By default, the chain's saved `task_description`. */
  input?: string;
  /** Text or content by file name. Each replaces a saved file of that name. */
  files?: Record<string, string | Uint8Array>;
  /** False leaves out the files that the chain was saved with. */
  savedFiles?: boolean;
  /** Also read saved files that lie outside the chain's folder. */
  trust?: boolean;
  /** By namespace and key, laid over the files. */
  memory?: Record<string, Record<string, Json>>;
  /** The prompts' language. By default, that of the chain's own text. */
  language?: 'en' | 'ru';
  systemPrompt?: string;
}

/** All that a run starts from. */
export interface RunContext extends Pick<ContextOptions, 'language' | 'systemPrompt'> {
  input: string;
  files: { name: string; bytes: Uint8Array }[];
  /** The namespace `input` holds the text of each file under its name. */
  memory: Record<string, Record<string, Json>>;
  /** A file has changed since the chain was saved, or could only be read in part. */
  warnings: string[];
}

async function readFiles(
  app: App,
  chainId: string,
  options: ContextOptions,
): Promise<Pick<RunContext, 'files' | 'memory' | 'warnings'>> {
  const [{ inspectFiles }, { readDocument }] = await Promise.all([
    import('../app/files/index.ts'),
    import('../app/documents/index.ts'),
  ]);
  const extra = Object.entries(options.files ?? {}).map(([name, content]) => ({
    name,
    bytes: typeof content === 'string' ? Buffer.from(content) : content,
  }));
  const inspection = await inspectFiles(app, chainId, {
    extra,
    savedFiles: options.savedFiles,
    trust: options.trust,
  });
  const messages = (severity: string): string[] =>
    inspection.findings.filter((found) => found.severity === severity).map((found) => found.message);
  if (messages('blocker').length > 0)
    throw new RepriseError('context-files-unusable', { causes: messages('blocker').join('\n') });

  const files = inspection.files.flatMap(({ name, bytes }) => (bytes ? [{ name, bytes }] : []));
  const warnings = messages('warning');
  const attached: AttachedFile[] = [];
  for (const file of files) {
    const document = await readDocument(app, file, undefined, { recognise: true }).catch((error: unknown) => {
      throw error instanceof RepriseError
        ? new RepriseError('context-files-unusable', { causes: `${file.name}: ${error.message}` })
        : error;
    });
    attached.push(document);
    warnings.push(...document.warnings.map((warning) => `${file.name}: ${describe(warning, 'en')}`));
  }
  return { files, warnings, memory: startingMemory({ files: attached, memory: options.memory }).toJson() };
}

/** Rebuilds what a run needs from the chain's saved task and files. A file that is missing or unreadable is an error. */
export async function buildContext(chain: Chain, options: ContextOptions = {}): Promise<RunContext> {
  const { input = readProvenance(chain.document).task_description ?? '', language, systemPrompt } = options;
  return {
    input,
    language,
    systemPrompt,
    ...(await withSavedChain(chain, {}, (app, { id }) => readFiles(app, id, options))),
  };
}
