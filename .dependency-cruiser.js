const pure = ['text', 'messages', 'reading', 'chain', 'log', 'engine'];

/** What each part of src/main may import, besides itself. docs/internals/architecture.md gives the reasons. */
const mayImport = {
  text: [],
  messages: [],
  reading: ['text', 'messages'],
  chain: ['messages'],
  log: ['messages', 'reading', 'chain'],
  engine: ['messages', 'reading', 'chain', 'log'],
  adapters: [...pure, 'package-files'],
  library: [...pure, 'package-files'],
  app: [...pure, 'package-files', 'adapters', 'library'],
  api: [...pure, 'app'],
  web: ['messages', 'chain', 'log', 'package-files', 'app'],
  desktop: ['messages', 'chain', 'log', 'package-files', 'app', 'web'],
  cli: ['text', 'messages', 'reading', 'chain', 'log', 'package-files', 'app', 'web'],
};

/** The folders of src/main/app. Each may import only those before it, so they can form no cycle. */
const appFolders = [
  'live',
  'settings',
  'documents',
  'files',
  'chains',
  'history',
  'models',
  'tools',
  'approvals',
  'ports',
  'preflight',
  'scans',
  'exchange',
  'answers',
  'viewer',
  'runs',
  'batches',
  'examples',
  'editor',
  'draft',
  'housekeeping',
];

const inApp = (folders) => `^src/main/app/(${folders.join('|')})/`;
const anyAppFolder = inApp(['[^/]+']);
const parts = (names) => `^src/main/(${names.join('|')})(/|\\.ts$)`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    ...Object.entries(mayImport).map(([part, allowed]) =>
      forbid(
        `${part}-imports`,
        { path: parts([part]) },
        { path: '^src/(main|renderer)/', pathNot: parts([part, ...allowed]) },
      ),
    ),
    ...appFolders.map((folder, index) =>
      forbid(
        `app-${folder}-imports`,
        { path: inApp([folder]) },
        { path: anyAppFolder, pathNot: inApp(appFolders.slice(0, index + 1)) },
      ),
    ),
    forbid('app-folders-are-listed', {}, { path: anyAppFolder, pathNot: inApp(appFolders) }),
    forbid(
      'app-root-is-below-its-folders',
      { path: '^src/main/app/[^/]+$', pathNot: 'router' },
      { path: anyAppFolder, pathNot: inApp(['live']) },
    ),
    forbid('pure-parts-do-no-io', { path: parts(pure) }, { dependencyTypes: ['core'] }),
    forbid('steps-do-not-schedule', { path: '^src/main/engine/steps/' }, { path: '^src/main/engine/run/' }),
    forbid(
      'electron-stays-in-the-shell',
      { pathNot: '^src/(main/desktop|preload)/' },
      { path: 'node_modules/electron/' },
    ),
    forbid(
      'renderer-takes-types-only',
      { path: '^src/renderer/' },
      {
        path: '^src/main/',
        pathNot: parts(['text', 'messages', 'reading', 'chain', 'log']),
        dependencyTypesNot: ['type-only'],
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
