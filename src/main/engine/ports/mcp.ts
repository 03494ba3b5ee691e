export type McpServer = { server_name: string };
export type McpPort = object;
