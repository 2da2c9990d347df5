#!/usr/bin/env node
import nodeModule from 'node:module';

// Node 22.8 and later can cache compiled code, but only for what is loaded after this call.
(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();

void import('./program.ts').then(({ runProgram }) => runProgram(process.argv.slice(2)));
