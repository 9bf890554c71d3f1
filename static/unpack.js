// The largest files travel packed with xz. The page and the service worker both unpack them here.
// `packed` is the response for PATH.xz, and `size` what its length should be.
self.unpack = (path, packed, size, onBytes = () => {}) => {
  let arrived = 0;
  const counted = new TransformStream({
    transform(chunk, output) {
      arrived += chunk.length;
      onBytes(chunk.length);
      output.enqueue(chunk);
    },
    // The library would wait for the rest for ever.
    flush: (output) => arrived < size && output.error(new Error(`${path} is cut short`)),
  });
  const body = new self["xz-decompress"].XzReadableStream(packed.body.pipeThrough(counted));
  const type = path.endsWith(".wasm") ? "application/wasm" : "application/zip";
  return new Response(body, { headers: { "Content-Type": type } });
};
