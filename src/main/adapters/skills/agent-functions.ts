// The functions that a model may call in a skill's workspace.
import { mkdir, open, realpath, writeFile } from 'node:fs/promises';
import { join, resolve, win32 } from 'node:path';
import { own, type JsonObject } from '../../chain/json.ts';
import { shownFolders, type AgentCall, type ScriptRun, type Skill } from '../../engine/ports/skills.ts';
import { firstCharacters, pythonText } from '../../engine/python/text.ts';
import { messageOf } from '../../messages/errors/index.ts';
import { isLocalFile, isNetworkPath, isWithin } from '../paths.ts';

export interface SkillAgentScope {
  skill: Skill;
  /** The skill's folder and the workspace, both with links resolved. */
  folder: string;
  root: string;
  /** Whether a path outside those two, with links resolved, may be used. */
  mayReach(path: string): Promise<boolean>;
  runScript(path: string, args: string[]): Promise<ScriptRun>;
}

const maxScriptOutput = 50_000;

function text(args: JsonObject, name: string): string {
  const value = args[name];
  if (typeof value !== 'string') throw new Error(`"${name}" is required, and must be a string.`);
  return value;
}

function cut(whole: string, length: number): string {
  const start = firstCharacters(whole, length);
  return start.length < whole.length ? `${start}\n[Cut at ${length} characters.]` : whole;
}

const toReal = (shown: string, { root }: SkillAgentScope): string =>
  shown.replace(/(?<![\w./-])\/workspace\/(in|out)(?![\w.-])/g, (_whole, folder: string) =>
    join(root, folder),
  );

const toShown = (real: string, { root }: SkillAgentScope): string =>
  real.replaceAll(join(root, 'in'), shownFolders.in).replaceAll(join(root, 'out'), shownFolders.out);

/** Whether a file exists elsewhere is not the model's to learn, so the refusal comes first. */
async function reachFile(written: string, place: SkillAgentScope): Promise<string> {
  const path = resolve(place.folder, toReal(written, place));
  const real = isNetworkPath(path) ? path : await realpath(path).catch(() => path);
  if (!isWithin(place.folder, real) && !isWithin(place.root, real) && !(await place.mayReach(real)))
    throw new Error(`${written} lies outside the skill and the workspace, so it is refused.`);
  if (!(await isLocalFile(real))) throw new Error(`there is no file ${written}.`);
  return real;
}

async function readStart(path: string, length: number): Promise<string> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length * 4 + 4));
  return cut(buffer.toString('utf8', 0, bytesRead), length);
}

const functions: Record<string, (args: JsonObject, place: SkillAgentScope) => Promise<string>> = {
  list_resources: async (_args, { skill }) =>
    [...skill.scripts, ...skill.references, ...skill.assets].join('\n') || 'The skill has no other files.',

  read_resource: async (args, place) =>
    readStart(await reachFile(text(args, 'resource_path').replace(/^\/+/, ''), place), 8000),

  read_file: async (args, place) => readStart(await reachFile(text(args, 'path'), place), 10_000),

  async write_file(args, { root }) {
    // Windows' rules take both kinds of slash for separators.
    const name = win32.basename(text(args, 'filename'));
    const content = text(args, 'content');
    if (/^\.{0,2}$/.test(name)) throw new Error('"filename" must name a file.');
    await mkdir(join(root, 'out'), { recursive: true });
    await writeFile(join(root, 'out', name), content);
    return `Wrote ${Buffer.byteLength(content)} bytes to ${shownFolders.out}/${name}.`;
  },

  async run_script(args, place) {
    const path = await reachFile(text(args, 'script_path'), place);
    const words = [args.args ?? []].flat().map((word) => toReal(pythonText(word), place));
    const { stdout, stderr, code } = await place.runScript(path, words);
    const parts = [
      cut(stdout, maxScriptOutput),
      stderr && `Standard error:\n${cut(stderr, maxScriptOutput)}`,
      code !== 0 && `Exit code: ${code}`,
    ];
    return parts.filter(Boolean).join('\n') || 'The script succeeded and printed nothing.';
  },
};

export async function answerAgent(
  { name, args }: AgentCall,
  place: SkillAgentScope,
  signal: AbortSignal,
): Promise<string> {
  try {
    const answer = own(functions, name);
    if (!answer)
      throw new Error(`there is no function "${name}". There are: ${Object.keys(functions).join(', ')}.`);
    return toShown(await answer(args, place), place);
  } catch (error) {
    signal.throwIfAborted();
    return `Error: ${toShown(messageOf(error), place)}`;
  }
}
