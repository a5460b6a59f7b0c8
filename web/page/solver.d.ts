// What wasm-bindgen makes of web/src/lib.rs.

export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Solver {
  static start(): Solver;
  respond(request: string): Uint8Array<ArrayBuffer>;
}
