// The programs, the fonts and the stories: from the server, or from this very page.

/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<Bytes>}
 */
async function packedAsset(name, onProgress) {
  const { url } = manifest.assets[name];
  if (url === null) return fromBase64(element(name).textContent);
  if (location.protocol === "file:") throw new Error(words("needs-server"));
  const response = await fetch(url).catch(() => null);
  if (!response?.ok || !response.body) throw new Error(`${words("cannot-fetch")} ${url}`);
  const counter = new TransformStream({
    transform(/** @type {Bytes} */ chunk, controller) {
      onProgress(chunk.length);
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<Bytes>}
 */
async function asset(name, onProgress = () => {}) {
  const bytes = await packedAsset(name, onProgress);
  // Some servers have the browser unpack a .gz file by itself.
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const unpacker = new DecompressionStream("gzip");
  const writer = unpacker.writable.getWriter();
  const [unpacked] = await Promise.all([new Response(unpacker.readable).arrayBuffer(), writer.write(bytes), writer.close()]);
  return new Uint8Array(unpacked);
}

/** @param {string} name */
async function textAsset(name) {
  return new TextDecoder().decode(await asset(name));
}
