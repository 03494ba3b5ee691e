// What Reprise and a tool host say to each other. Python has it as one line of JSON a message. The hosts are
// javascript-tools.worker.ts and resources/python/tool_host.py.
import type { Json, JsonObject } from '../../chain/json.ts';
import type { ToolInfo } from '../../engine/ports/tools.ts';

/** A file of tools or, for Python alone, a module to import with these folders on its path. */
export type Source = { file: string } | { module: string; folders: string[] };

export type Task =
  { action: 'list'; source: Source } | { action: 'call'; source: Source; name: string; args: JsonObject };

/** A cancel is answered at once with an error, which also shows that the host is not stuck. */
export type Request = { id: number } & (Task | { action: 'cancel' });

export type Answer =
  | { value: Json }
  | { error: string; kind: 'failed' | 'timeout' | 'unusable' }
  /** The only one that does not end its task. */
  | { event: string; payload: Json };

export type Reply = { id: number } & Answer;

/** What `list` gives for each function. */
export type ListedTool = ToolInfo & { ignoresTimeout?: boolean };
