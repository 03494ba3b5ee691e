import { buildIfStale, install, runTool } from './toolchain.js';

install();
buildIfStale();
runTool('vitest', ['run']);
runTool('playwright', ['test']);
