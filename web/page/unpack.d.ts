// What wasm-bindgen makes of web/unpack.

export default function load(options: { module_or_path: BufferSource }): Promise<unknown>;

export function unpack(packed: Uint8Array): Uint8Array | undefined;
