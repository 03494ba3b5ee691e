// npm runs this before it packs the project, or installs it from a git URL.
import { buildIfStale, install } from './toolchain.js';

install();
buildIfStale();
