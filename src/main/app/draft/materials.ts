// What a draft may be built from: the user's files, and the tools that would work on this computer.
import type { ContextFile } from '../../chain/care.ts';
import { fileToolNames, type ToolInfo } from '../../engine/ports/tools.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { FindingCode } from '../../messages/findings/index.ts';
import type { App } from '../app.ts';
import { readDocument } from '../documents/index.ts';
import { readGivenFile, type GivenFile } from '../files/saved-file.ts';
import { listTools } from '../tools/manage.ts';
import { preflight } from '../preflight/index.ts';

export interface DraftFile {
  name: string;
  /** Empty for a picture. */
  text: string;
  entry: ContextFile;
}

/** Of two files with one name the later is kept, as in a run. */
export async function readFiles(
  app: App,
  given: readonly GivenFile[],
  signal?: AbortSignal,
): Promise<DraftFile[]> {
  const files = new Map<string, DraftFile>();
  for (const file of given) {
    const { name, entry, content } = await readGivenFile(file);
    const { text } = await readDocument(app, { name, ...content, encoding: file.encoding }, signal);
    files.set(name.normalize(), { name, text, entry });
  }
  return [...files.values()];
}

const notSetUp: readonly FindingCode[] = [
  'search-not-set-up',
  'search-key-absent',
  'search-address-absent',
  'docker-not-installed',
  'python-not-installed',
];

/** Preflight knows what each built-in tool needs, so it is asked about a chain that calls them all. */
export async function availableTools(
  app: App,
  toolFiles: string[] = [],
  files: readonly DraftFile[] = [],
): Promise<ToolInfo[]> {
  const { tools } = await listTools(app, toolFiles);
  const steps = tools.map(({ name }, number) => ({
    number,
    step_type: 'tool',
    step_config: { tool_name: name },
  }));
  const { findings } = await preflight(app, { unsaved: JSON.stringify({ steps }), toolFiles });
  const broken = findings.find(({ code }) => code === 'tool-file-broken');
  if (broken) {
    const { file = '', cause = '' } = broken.params;
    throw new RepriseError('tool-file-not-loaded', { file, cause });
  }
  const hasDocuments = files.some(({ text }) => text);
  const unusable = new Set(findings.filter(({ code }) => notSetUp.includes(code)).map(({ step }) => step));
  return tools.filter(
    ({ name, origin }, number) =>
      !unusable.has(number) && (hasDocuments || origin !== 'built-in' || !fileToolNames.includes(name)),
  );
}
