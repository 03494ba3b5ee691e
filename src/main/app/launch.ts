// What a host that was started from an icon must ask the system for.
export { withLoginVariables } from '../adapters/processes/login-shell.ts';
export { followSystemProxy } from '../adapters/web/proxy.ts';
