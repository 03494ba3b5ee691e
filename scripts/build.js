import { build } from './toolchain.js';

build();
