import { runTool } from './toolchain.js';

const [command = '', ...args] = process.argv.slice(2);
runTool(command, args);
