import type { ChainTool } from '../../chain/chain.ts';
import type { Json, JsonObject } from '../../chain/json.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { Message } from '../../messages/wording.ts';
import type { ShownFile } from '../run-inputs.ts';

export interface ToolInfo {
  name: string;
  tags: string[];
  description: string;
  /** A JSON Schema of the arguments. */
  parameters: JsonObject;
}

export const infoOfChainTool = ({ name, tags, description, input_schema }: ChainTool): ToolInfo => ({
  name,
  tags,
  description,
  parameters: input_schema,
});

/** The built-in tools that read the run's attached files. */
export const fileToolNames = ['read_file', 'file_outline', 'search_files'];

export interface ToolContext {
  /** Aborts on a timeout or a cancel. */
  signal: AbortSignal;
  /** Emits an event in the run. */
  emit: (name: string, payload?: Json) => void;
}

export type ModuleFunction = {
  name: string;
  tags: string[];
  /** As in CARL, a discovery's `tool_timeout` does not bind a Python `async` function. */
  ignoresTimeout?: boolean;
};

export interface ToolPort {
  /** A registered tool. Those that a step discovers are the engine's to remember. */
  find(name: string): ToolInfo | undefined;
  /**
   * Calls a registered tool or, with `module`, a function of that module, which is loaded if need be.
   * The tool gets a copy of the arguments, and the engine a copy of the value. Only built-in tools see the `files`.
   */
  call(
    tool: { name: string; module?: string },
    args: JsonObject,
    context: ToolContext,
    files?: readonly ShownFile[],
  ): Promise<Json>;
  /** Slow work that a call of this tool needs first, and that no time limit of the chain counts. */
  preparationOf?(name: string): ((signal: AbortSignal) => Promise<void>) | undefined;
  /** The public functions of a module with a dotted name. */
  discover(module: string, signal: AbortSignal): Promise<ModuleFunction[]>;
}

/** What a tool threw in its own process. */
export class ToolError extends RepriseError {
  readonly className: string;

  constructor(reason: Message, className = 'Error') {
    super(reason);
    this.className = className;
  }
}

/** The tool answered with something that JSON cannot hold. It is neither retried nor replaced by a fallback. */
export class UnusableValue extends RepriseError {}
