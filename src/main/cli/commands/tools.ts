import type { Command } from 'commander';
import { basename, resolve } from 'node:path';
import type { ToolList } from '../../app/tools/manage.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { chainHelp } from '../chain-row.ts';
import type { Cli } from '../cli.ts';
import { collect, examples, wholeNumber } from '../options.ts';
import { readSecret } from '../secret.ts';
import { table } from '../text.ts';

interface SettingsOptions {
  python?: string;
  search?: string;
  searchAddress?: string;
  searchKey?: boolean;
  searchHits?: number;
  maxText?: number;
  pythonSeconds?: number;
  sandboxedPython?: boolean;
  unsandboxedPython?: boolean;
  caFile?: string | false;
}

const toolsModule = (): Promise<typeof import('../../app/tools/manage.ts')> =>
  import('../../app/tools/manage.ts');

function printTools(cli: Cli, { tools, files }: ToolList): void {
  const rows = tools.map(({ name, tags, file, description }) => [
    name,
    tags.join(' '),
    file ? basename(file) : 'built in',
    description,
  ]);
  const fileLines = files.map(({ path, error }) =>
    error === null ? `  ${path}` : `  ${path} did not load: ${error}`,
  );
  cli.print(
    {
      tools: tools.map(({ name, tags, description, parameters, file = null, needsApproval }) => ({
        name,
        tags,
        description,
        parameters,
        file,
        needs_approval: needsApproval,
      })),
      files,
    },
    () =>
      [
        table(['NAME', 'TAGS', 'FROM', 'DESCRIPTION'], rows),
        ...(files.length > 0 ? ['\nFiles:', ...fileLines] : []),
      ].join('\n'),
  );
}

async function settings(cli: Cli, options: SettingsOptions): Promise<void> {
  const { changeToolSettings, readToolSettings, searchServerOf, setSearchKey, toolSetUp } =
    await import('../../app/tools/settings.ts');
  const app = await cli.app();
  const python = options.python && /[/\\]/.test(options.python) ? resolve(options.python) : options.python;
  changeToolSettings(app, {
    python: python === 'auto' ? null : python,
    searchProvider:
      options.search === 'none' ? null : (options.search ?? (options.searchAddress && 'searxng')),
    searchAddress: options.searchAddress,
    caFile: options.caFile === false ? null : options.caFile,
    searchHits: options.searchHits,
    maxTextLength: options.maxText,
    pythonSeconds: options.pythonSeconds,
    sandboxedPython: options.sandboxedPython,
    unsandboxedPython: options.unsandboxedPython,
  });
  if (options.searchKey !== undefined) {
    const provider = readToolSettings(app).searchProvider;
    if (!provider) throw new RepriseError('search-provider-missing');
    const key = options.searchKey ? (await readSecret(`Key for ${provider}: `)).trim() : null;
    if (key === '') throw new RepriseError('search-key-empty');
    await setSearchKey(app, { provider, key });
  }

  const { settings: now, hasSearchKey, ...found } = await toolSetUp(app);
  const data = {
    python: now.python,
    python_found: found.python,
    docker_found: found.docker,
    search_provider: now.searchProvider,
    search_address: now.searchAddress,
    has_search_key: hasSearchKey,
    search_hits: now.searchHits,
    max_text: now.maxTextLength,
    python_seconds: now.pythonSeconds,
    sandboxed_python: now.sandboxedPython,
    unsandboxed_python: now.unsandboxedPython,
    ca_file: now.caFile,
  };
  const lack = now.searchProvider === 'searxng' ? 'no address' : 'no key';
  const access = hasSearchKey ? '' : ` (${searchServerOf(now) ?? lack})`;
  const container = found.docker ? 'in a Docker container' : 'needs Docker, which is not installed';
  const contained = now.sandboxedPython ? 'in the built-in sandbox' : container;
  cli.print(data, () =>
    table(
      ['SETTING', 'VALUE'],
      [
        ['Python', found.python ?? `${now.python ?? 'python3'} (not found)`],
        [
          'web_search',
          now.searchProvider ? `${now.searchProvider}${access}, ${now.searchHits} hits` : 'no provider',
        ],
        ['run_python', `${now.unsandboxedPython ? 'not sandboxed' : contained}; ${now.pythonSeconds} s`],
        ['Text is cut at', `${now.maxTextLength} characters`],
        ...(now.caFile ? [['CA file', now.caFile]] : []),
      ],
    ),
  );
}

async function map(
  cli: Cli,
  chain: string,
  change?: { tool: string; to: string | null; toolFiles?: string[] },
): Promise<void> {
  const { findChain } = await import('../../app/chains/index.ts');
  const { mapTool, toolMappings } = await toolsModule();
  const app = await cli.app();
  const { id: chainId } = await findChain(app, chain);
  const mappings = change ? await mapTool(app, { chainId, ...change }) : toolMappings(app, chainId);
  const rows = Object.entries(mappings);
  cli.print(mappings, () =>
    rows.length > 0 ? table(['MISSING', 'USED INSTEAD'], rows) : 'No tool is mapped for this chain.',
  );
}

export function addToolsCommands(program: Command, cli: Cli): void {
  const tools = program
    .command('tools')
    .description('list tools, register tool files, and set up the built-in tools')
    .addHelpText(
      'after',
      examples(
        'reprise tools add ~/.config/care/tools/*.py',
        'reprise tools map "Market scan" google_search web_search',
        'reprise tools settings --search tavily --search-key',
        'reprise tools settings --search-address http://localhost:8888',
      ),
    );
  const furtherFile = ['--tools <file>', 'load this file too (repeatable)', collect] as const;

  tools
    .command('list', { isDefault: true })
    .description('the tools that chains can call')
    .option(...furtherFile)
    .action(async (options: { tools?: string[] }) =>
      printTools(cli, await (await toolsModule()).listTools(await cli.app(), options.tools)),
    );

  tools
    .command('add')
    .description('register tool files for every run; this runs them')
    .argument('<files...>', 'JavaScript modules or Python files')
    .action(async (files: string[]) =>
      printTools(cli, await (await toolsModule()).addToolFiles(await cli.app(), files)),
    );

  tools
    .command('remove')
    .description('stop using tool files; the files themselves stay')
    .argument('<files...>', 'registered files')
    .action(async (files: string[]) =>
      printTools(cli, await (await toolsModule()).removeToolFiles(await cli.app(), files)),
    );

  tools
    .command('map')
    .description("have one chain use another tool in place of a missing one, or show the chain's mappings")
    .argument('<chain>', chainHelp)
    .argument('[missing]', 'the name that the chain calls')
    .argument('[tool]', 'the tool to use instead')
    .option(...furtherFile)
    .action(
      (
        chain: string,
        tool: string | undefined,
        to: string | undefined,
        options: { tools?: string[] },
        command: Command,
      ) => {
        if (tool === undefined) return map(cli, chain);
        if (to === undefined) return command.error(`Name the tool to use in place of "${tool}".`);
        return map(cli, chain, { tool, to, toolFiles: options.tools });
      },
    );

  tools
    .command('unmap')
    .description('remove a mapping')
    .argument('<chain>', chainHelp)
    .argument('<missing>', 'the name that the chain calls')
    .action((chain: string, tool: string) => map(cli, chain, { tool, to: null }));

  tools
    .command('key')
    .description('save a key that a decision step names, read from standard input')
    .argument('<name>', 'its api_key_env')
    .option('--forget', 'forget the key instead')
    .action(async (name: string, { forget }: { forget?: boolean }) => {
      const { setNamedKey } = await import('../../app/tools/named-keys.ts');
      const key = forget ? null : (await readSecret(`Key for ${name}: `)).trim();
      if (key === '') throw new RepriseError('search-key-empty');
      await setNamedKey(await cli.app(), { name, key });
      cli.print({ name, saved: !forget }, () => `The key ${name} is ${forget ? 'forgotten' : 'saved'}.`);
    });

  tools
    .command('settings')
    .description('show or change the settings of Python and the built-in tools')
    .option('--python <program>', 'the Python for tools and skills, or "auto"')
    .option('--search <provider>', 'tavily, serper, exa, brave, searxng or "none"')
    .option('--search-address <url>', 'search through this SearXNG server, which needs no key')
    .option('--search-key', "read the provider's key from standard input into the system's key store")
    .option('--no-search-key', 'forget that key')
    .option('--search-hits <n>', 'hits for each search, 1 to 20', wholeNumber(1))
    .option('--max-text <n>', 'characters kept of a page or an output, 200 to 200000', wholeNumber(200))
    .option('--python-seconds <n>', 'the time limit of run_python, 5 to 600', wholeNumber(5))
    .option('--sandboxed-python', 'run_python uses the built-in sandbox, which has a subset of Python')
    .option('--no-sandboxed-python', 'run_python uses Docker')
    .option('--unsandboxed-python', 'run_python uses your own Python and is not sandboxed')
    .option('--no-unsandboxed-python', 'run_python uses Docker')
    .option('--ca-file <file>', 'trust this private authority for MCP servers and the web tools')
    .option('--no-ca-file', 'stop trusting it')
    .action((options: SettingsOptions) => settings(cli, options));
}
