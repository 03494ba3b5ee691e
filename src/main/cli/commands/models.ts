import { InvalidArgumentError, Option, type Command } from 'commander';
import type { App } from '../../app/app.ts';
import type { EndpointExtras } from '../../app/models/endpoints.ts';
import { presets } from '../../app/models/presets.ts';
import type * as Setup from '../../app/models/setup.ts';
import { defaultReplyLimit, reasoningEfforts, type ReasoningEffort } from '../../chain/model-settings.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import { describe } from '../../messages/index.ts';
import { gigaChatScopes } from '../../text/dialects.ts';
import type { Cli } from '../cli.ts';
import { factsJson, factsTable, overviewJson, overviewText, trialJson } from '../model-output.ts';
import { collect, examples, wholeNumber } from '../options.ts';

interface EndpointOptions extends Pick<EndpointExtras, 'folder' | 'scope' | 'replyLimit'> {
  baseUrl?: string;
  model?: string;
  keyEnv?: string;
  caFile?: string;
  header?: string[];
  reasoningEffort?: ReasoningEffort | 'default';
  default?: true;
}

interface ServerOptions {
  endpoint?: string;
  baseUrl?: string;
}

interface FactsOptions extends ServerOptions {
  window?: number;
  inputPrice?: number;
  outputPrice?: number;
  cachedPrice?: number;
  clear?: true;
}

async function open(cli: Cli): Promise<[App, typeof Setup]> {
  return [await cli.app(), await import('../../app/models/setup.ts')];
}

function dollars(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give US dollars as a number, such as 0.15.');
}

/** Makes a change, then prints how things stand. */
async function change(cli: Cli, act: (app: App, setup: typeof Setup) => Promise<void> | void): Promise<void> {
  const [app, setup] = await open(cli);
  await act(app, setup);
  const overview = setup.describeModels(app);
  cli.print(overviewJson(overview), () => overviewText(overview));
}

function withEndpointOptions(command: Command): Command {
  return command
    .option('--base-url <url>', "the server's address, usually ending in /v1")
    .option('--model <name>', 'the model for steps that name none')
    .option('--key-env <variable>', 'take the key from this environment variable')
    .option('--ca-file <path>', 'a PEM file of further certificate authorities to trust')
    .option(
      '--header <line>',
      `such as 'X-Token: $TOKEN', in place of the saved headers; '' for none (repeatable)`,
      collect,
    )
    .option('--folder <id>', "for YandexGPT, the Yandex Cloud folder's ID")
    .addOption(
      new Option('--scope <scope>', "for GigaChat, the key's scope (default: the first)").choices(
        gigaChatScopes,
      ),
    )
    .addOption(
      new Option('--reasoning-effort <level>', 'how long its models think').choices([
        'default',
        ...reasoningEfforts,
      ]),
    )
    .option(
      '--reply-limit <tokens>',
      `stop a reply that has no max_tokens at this length (default: ${defaultReplyLimit})`,
      wholeNumber(1),
    )
    .option('--default', 'use this endpoint unless a run is told otherwise');
}

function withServerOptions(command: Command): Command {
  return command
    .option('--endpoint <name>', 'a saved endpoint (default: the server that runs use)')
    .option('--base-url <url>', 'a server that is not saved');
}

function asChange({
  keyEnv,
  header: headers,
  reasoningEffort: effort,
  default: makeDefault,
  ...rest
}: EndpointOptions): Parameters<typeof Setup.changeEndpoint>[2] {
  return {
    ...rest,
    keyVariable: keyEnv,
    headers,
    reasoningEffort: effort === 'default' ? null : effort,
    makeDefault,
  };
}

function addEndpointCommands(models: Command, cli: Cli): void {
  withEndpointOptions(models.command('add <name>'))
    .description('save an endpoint; named like a preset, it needs no address')
    .option('--preset <preset>', presets.map(({ name }) => name).join(', '))
    .action((name: string, options: EndpointOptions & { preset?: string }) =>
      change(cli, (app, setup) => setup.addEndpoint(app, { ...asChange(options), name })),
    );

  withEndpointOptions(models.command('edit <endpoint>'))
    .description('change an endpoint; a new address drops its key and its headers')
    .option('--name <name>', 'rename it')
    .action((name: string, options: EndpointOptions & { name?: string }) =>
      change(cli, (app, setup) => setup.changeEndpoint(app, name, asChange(options))),
    );

  models
    .command('use <endpoint> [model]')
    .description('make an endpoint the default, and choose its model')
    .action((name: string, model?: string) =>
      change(cli, (app, setup) => setup.changeEndpoint(app, name, { model, makeDefault: true })),
    );

  models
    .command('key <endpoint>')
    .description("put a key, typed or piped in, into the system's key store")
    .option('--remove', 'delete the stored key')
    .action((name: string, { remove }: { remove?: true }) =>
      change(cli, async (app, setup) => {
        const { baseUrl } = setup.requireModel(app, { endpoint: name });
        const { readSecret } = await import('../secret.ts');
        await setup.changeEndpoint(app, name, {
          key: remove ? null : await readSecret(`Key for ${baseUrl}: `),
        });
      }),
    );

  models
    .command('remove <endpoint>')
    .description('forget an endpoint and its key')
    .action((name: string) => change(cli, (app, setup) => setup.removeEndpoint(app, name)));
}

function addServerCommands(models: Command, cli: Cli): void {
  models
    .command('list [endpoint]')
    .description("list a server's models, with their windows and prices")
    .option('--base-url <url>', 'a server that is not saved')
    .action(async (endpoint: string | undefined, { baseUrl }: ServerOptions) => {
      const [app, setup] = await open(cli);
      const listed = await setup.listModels(app, { endpoint, baseUrl });
      cli.print(listed.map(factsJson), () =>
        listed.length > 0 ? factsTable(listed) : 'The server lists no model.',
      );
    });

  models
    .command('test [endpoint]')
    .description('send one tiny request, to prove the address, the key and the model')
    .option('--base-url <url>', 'a server that is not saved')
    .option('--model <name>', 'the model to try')
    .action(async (endpoint: string | undefined, options: Pick<EndpointOptions, 'baseUrl' | 'model'>) => {
      const [app, setup] = await open(cli);
      const trial = await setup.tryModel(app, { ...options, endpoint });
      if (!trial.ok) cli.outcome = 'failed';
      cli.print(trialJson(trial), () =>
        trial.ok
          ? `${trial.baseUrl} answered in ${trial.milliseconds} ms.\n\n${factsTable([trial.model])}`
          : describe(trial.message, 'terminal'),
      );
    });
}

function addModelCommands(models: Command, cli: Cli): void {
  withServerOptions(models.command('set <model>'))
    .description("give a model's window or price yourself")
    .option('--window <tokens>', 'its context window', wholeNumber(1))
    .option('--input-price <usd>', 'for a million prompt tokens', dollars)
    .option('--output-price <usd>', 'for a million reply and reasoning tokens', dollars)
    .option('--cached-price <usd>', 'for a million cached prompt tokens', dollars)
    .option('--clear', 'forget what you gave, and which parameters the server refused')
    .action(async (model: string, options: FactsOptions) => {
      const { window, inputPrice: input, outputPrice: output, cachedPrice: cachedInput } = options;
      const price = input !== undefined && output !== undefined ? { input, output, cachedInput } : undefined;
      if (!price && (input ?? output ?? cachedInput) !== undefined)
        throw new RepriseError('price-incomplete');
      const [app, setup] = await open(cli);
      const { baseUrl } = setup.requireModel(app, options);
      if (options.clear) setup.changeRecord(app, baseUrl, model, { window: null, price: null, refused: [] });
      const facts = setup.changeRecord(app, baseUrl, model, { window, price });
      cli.print(factsJson(facts), () => factsTable([facts]));
    });

  withServerOptions(models.command('map <chain> [from] [to]'))
    .description('replace a model that a chain names; with no TO, stop replacing it')
    .action(
      async (name: string, from: string | undefined, to: string | undefined, options: ServerOptions) => {
        const [app, setup] = await open(cli);
        const { findChain } = await import('../../app/chains/index.ts');
        const query = { ...options, chainId: (await findChain(app, name)).id };
        if (from)
          setup.mapModel(app, query.chainId, setup.requireModel(app, query).baseUrl, from, to ?? null);
        const { mapping } = setup.requireModel(app, query);
        cli.print(
          mapping,
          () => mapping.map((pair) => `${pair.from} → ${pair.to}`).join('\n') || 'No model is replaced.',
        );
      },
    );
}

export function addModelsCommands(program: Command, cli: Cli): void {
  const models = program
    .command('models')
    .description('show and set up model servers')
    .addHelpText(
      'after',
      examples(
        'reprise models add ollama --model llama3.2',
        'reprise models add openai --model gpt-4o-mini && reprise models key openai',
        'reprise models add work --base-url https://llm.example.com/v1 --key-env WORK_KEY',
        'reprise models set llama3.2 --window 8192 --input-price 0 --output-price 0',
        'reprise models map "Contract review" gpt-4o llama3.2',
      ),
    )
    .action(() => change(cli, () => {}));
  addEndpointCommands(models, cli);
  addServerCommands(models, cli);
  addModelCommands(models, cli);
}
