import { Command } from 'commander';
import { packageVersion } from '../package-files.ts';
import type { Cli } from './cli.ts';
import { addApprovalsCommands } from './commands/approvals.ts';
import { addBatchCommands } from './commands/batch.ts';
import { addChainsCommands } from './commands/chains.ts';
import { addDoctorCommands } from './commands/doctor.ts';
import { addDraftCommands } from './commands/draft.ts';
import { addExamplesCommands } from './commands/examples.ts';
import { addExportCommands } from './commands/export.ts';
import { addExtractCommands } from './commands/extract.ts';
import { addFilesCommands } from './commands/files.ts';
import { addHousekeepingCommands } from './commands/housekeeping.ts';
import { addImportCommands } from './commands/import.ts';
import { addLanguagesCommands } from './commands/languages.ts';
import { addMcpCommands } from './commands/mcp.ts';
import { addModelsCommands } from './commands/models.ts';
import { addPreflightCommands } from './commands/preflight.ts';
import { addRunCommands } from './commands/run.ts';
import { addRunsCommands } from './commands/runs.ts';
import { addServeCommands } from './commands/serve.ts';
import { addToolsCommands } from './commands/tools.ts';
import { examples } from './options.ts';

// Every start loads all of these files, so each loads its part of the app only inside an action.
const groups = {
  'Chains:': [
    addImportCommands,
    addChainsCommands,
    addFilesCommands,
    addExportCommands,
    addExtractCommands,
    addDraftCommands,
  ],
  'Running:': [addPreflightCommands, addRunCommands, addRunsCommands, addBatchCommands, addExamplesCommands],
  'Set-up:': [
    addModelsCommands,
    addToolsCommands,
    addLanguagesCommands,
    addApprovalsCommands,
    addDoctorCommands,
  ],
  'The library:': [addHousekeepingCommands],
  'The app:': [addServeCommands, addMcpCommands],
};

const closingHelp = `
CHAIN is an id, a unique name or the path of a chain file. RUN is an id or the start of one.

Exit codes: 0 done; 1 a run or some imports failed; 2 refused before anything ran; 130 cancelled.`;

function withGlobalOptions(command: Command): Command {
  return command
    .option('--home <folder>', "the library's folder (default: REPRISE_HOME, else your data folder)")
    .option('--json', 'print the result as one JSON document');
}

/** Read ahead of the full parse, so that even bad usage can be reported as JSON. `isBare`: no command is named. */
export function readGlobalOptions(args: string[]): { home?: string; json?: boolean; isBare: boolean } {
  const reader = withGlobalOptions(new Command())
    .option('-h, --help')
    .option('--version')
    .exitOverride()
    .configureOutput({ outputError: () => {} });
  try {
    const { operands } = reader.parseOptions(args);
    const { home, json, help, version } = reader.opts<{
      home?: string;
      json?: true;
      help?: true;
      version?: true;
    }>();
    return { home, json, isBare: operands.length === 0 && !help && !version };
  } catch {
    // The full parse meets the same fault, and words it.
    return { json: args.includes('--json'), isBare: false };
  }
}

export function createProgram(cli: Cli): Command {
  const version = packageVersion();
  const program = withGlobalOptions(new Command('reprise'))
    .description('A library for CARL reasoning chains. With no command, opens the app.')
    // With no short form, which would also match the value in `--input "-Very brief"`.
    .version(version, '--version')
    .exitOverride()
    .configureOutput({ writeOut: (text) => cli.write(text), writeErr: (text) => cli.say(text.trimEnd()) })
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the usage.')
    .addHelpText(
      'after',
      examples(
        'reprise import chains/ --tag finance',
        'reprise list --tag finance',
        'reprise preflight "Quarterly summariser"',
        'reprise run "Quarterly summariser" --file q4.pdf',
        'reprise runs --search revenue',
      ),
    )
    .addHelpText('after', closingHelp);
  for (const [heading, adders] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const addCommands of adders) addCommands(program, cli);
  }
  return program.helpCommand(true);
}
