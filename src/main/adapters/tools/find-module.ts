import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';

export type ToolLanguage = 'JavaScript' | 'Python';

export function languageOf(file: string): ToolLanguage | undefined {
  const extension = extname(file).toLowerCase();
  if (extension === '.py') return 'Python';
  return extension === '.mjs' || extension === '.js' ? 'JavaScript' : undefined;
}

export interface FoundModule {
  language: ToolLanguage;
  /** Undefined if it is left to Python's own import path. */
  file?: string;
  /** The folders to seek it in, the one that holds it first. */
  folders: string[];
}

export const isModuleName = (name: string): boolean => /^[\p{L}\p{N}_-]+(\.[\p{L}\p{N}_-]+)*$/u.test(name);

const endings = { JavaScript: ['.mjs', '.js'], Python: ['.py', '/__init__.py'] };
const otherLanguage = { JavaScript: 'Python', Python: 'JavaScript' } as const;

/** Seeks a dotted name beside the tool files: in each one's own language, then in the other. Imports nothing. */
export function findModule(name: string, toolFiles: readonly string[]): FoundModule {
  const beside = toolFiles.map((file) => ({
    folder: dirname(file),
    language: languageOf(file) ?? 'JavaScript',
  }));
  const folders = [...new Set(beside.map(({ folder }) => folder))];
  const places = [
    ...beside,
    ...beside.map((place) => ({ ...place, language: otherLanguage[place.language] })),
  ];
  for (const { folder, language } of places) {
    const file = endings[language]
      .map((ending) => join(folder, name.replaceAll('.', '/') + ending))
      .find((path) => existsSync(path));
    if (file) return { language, file, folders: [...new Set([folder, ...folders])] };
  }
  return { language: 'Python', folders };
}
