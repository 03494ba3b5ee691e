import type { JsonObject } from '../../chain/json.ts';

export type McpServer = {
  server_name: string;
  transport: 'stdio' | 'http' | 'sse';
  command: string | null;
  args: string[];
  /** Added to what the program inherits. */
  env: Record<string, string>;
  url: string | null;
  headers: Record<string, string>;
};

export type McpRequest =
  | { method: 'tools/call'; params: { name: string; arguments: JsonObject } }
  | { method: 'resources/read'; params: { uri: string } };

export interface McpPort {
  /**
   * Connects, makes one request and closes. The result is the JSON that the server sent.
   * `timeout` is in seconds, and does not count the start.
   */
  request(
    server: McpServer,
    request: McpRequest,
    limits: { timeout: number; signal: AbortSignal },
  ): Promise<JsonObject>;
}
