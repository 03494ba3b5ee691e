// What Reprise and a tool host say to each other. Python has it as one line of JSON a message. The hosts are
// javascript-tools.worker.ts and resources/python/tool_host.py.
import type { Json, JsonObject } from '../../chain/json.ts';
import type { ToolInfo } from '../../engine/ports/tools.ts';
import type { Message } from '../../messages/wording.ts';

/** A file of tools or, for Python alone, a module to import with these folders on its path. */
export type ToolSource = { file: string } | { module: string; folders: string[] };

export type HostTask =
  | { action: 'list'; source: ToolSource }
  | { action: 'call'; source: ToolSource; name: string; args: JsonObject };

/** A cancel is answered at once with an error, which also shows that the host is not stuck. */
export type HostRequest = { id: number } & (HostTask | { action: 'cancel' });

export type HostAnswer =
  | { value: Json }
  | { error: string; reason?: Message; className?: string; kind: 'failed' | 'timeout' | 'unusable' }
  /** The only one that does not end its task. */
  | { event: string; payload: Json };

export type HostReply = { id: number } & HostAnswer;

/** What `list` gives for each function. */
export type ListedTool = ToolInfo & { ignoresTimeout?: boolean };
