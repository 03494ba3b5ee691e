import { isWebAddress } from '../../engine/mcp-server.ts';
import type { McpPort, McpServer } from '../../engine/ports/mcp.ts';
import { RepriseError } from '../../messages/errors/index.ts';
import type { McpMeans } from './request.ts';

/** `permit` throws unless the server may be started or contacted. */
export function createMcpPort(means: McpMeans, permit: (server: McpServer) => void): McpPort {
  return {
    async request(server, request, limits) {
      const { server_name: name, transport, command, url } = server;
      if (transport === 'stdio' && !command) throw new RepriseError('mcp-command-missing', { name });
      if (transport !== 'stdio' && !isWebAddress(url ?? ''))
        throw new RepriseError('mcp-url-missing', { name });
      permit(server);
      const { requestOnce } = await import('./request.ts');
      return requestOnce(server, request, { ...means, ...limits });
    },
  };
}
