import * as fs from 'node:fs';
import * as path from 'node:path';
import * as v8 from 'node:v8';
import type { WASI } from 'node:wasi';

/** The folder that holds the core and the function's zip. */
export const ASSETS = path.join(__dirname, '..', '..', 'assets');

// TypeScript declares WebAssembly only with the browser's types.
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Exports };
};

interface Exports {
  readonly memory: { readonly buffer: ArrayBuffer };
  answer(requestSize: number): void;
}

/** The drive of the working folder. The core sees it as `/`. */
const drive = path.parse(process.cwd()).root;

/** Returns a path as the core sees it. */
export function corePath(file: string): string {
  return '/' + path.relative(drive, file).split(path.sep).join('/');
}

/** The Go core, which stays loaded between calls. */
export class Core {
  private readonly exports: Exports;
  private request = Buffer.alloc(0);
  private reply = '';

  constructor(readonly workingFolder: string) {
    const wasi = newWasi(workingFolder);
    const module = withoutOptimizing(() => new WebAssembly.Module(fs.readFileSync(path.join(ASSETS, 'core.wasm'))));
    const instance = new WebAssembly.Instance(module, {
      wasi_snapshot_preview1: withoutFastCalls(withFolderError(wasi.wasiImport)),
      constructs: {
        readRequest: (into: number) => this.request.copy(this.memory(into, this.request.length)),
        takeReply: (from: number, size: number) => (this.reply = this.memory(from, size).toString()),
      },
    });
    this.exports = instance.exports;
    withoutOptimizing(() => {
      wasi.initialize(instance);
    });
  }

  call(request: string): string {
    this.request = Buffer.from(request);
    withoutOptimizing(() => {
      this.exports.answer(this.request.length);
    });
    return this.reply;
  }

  private memory(address: number, size: number): Buffer {
    return Buffer.from(this.exports.memory.buffer, address >>> 0, size);
  }
}

/**
 * Keeps V8 from optimizing the core, which takes far more time than it saves in an app.
 * V8 compiles each function at its first call, so every call of the core needs this.
 */
function withoutOptimizing<T>(run: () => T): T {
  v8.setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up');
  try {
    return run();
  } finally {
    v8.setFlagsFromString('--wasm-dynamic-tiering --wasm-tier-up');
  }
}

function newWasi(workingFolder: string): WASI {
  // Node.js warns that WASI is experimental. An app's author can do nothing about that.
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  try {
    const wasi = process.getBuiltinModule('node:wasi');
    // The core's heap is a few megabytes, so it can collect garbage less often.
    const env = { PWD: corePath(workingFolder), GOGC: '800' };
    return new wasi.WASI({ version: 'preview1', env, preopens: { '/': drive } });
  } finally {
    process.emitWarning = emitWarning;
  }
}

type SystemCalls = Record<string, (...args: unknown[]) => unknown>;

/** Makes reading a folder fail with "Is a directory", as it does for the command. WASI says "Capabilities insufficient". */
function withFolderError(calls: SystemCalls): SystemCalls {
  const EISDIR = 31;
  const ENOTCAPABLE = 76;
  const read = (...args: unknown[]) => {
    const errno = calls.fd_read(...args);
    return errno === ENOTCAPABLE ? EISDIR : errno;
  };
  return { ...calls, fd_read: read };
}

/** Wraps each system call in JavaScript. Node.js 22 can crash when WebAssembly calls one directly: nodejs/node#53087. */
function withoutFastCalls(calls: SystemCalls): object {
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, (...args: unknown[]) => call(...args)]));
}
