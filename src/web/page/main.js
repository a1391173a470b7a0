// Downloads the program, joins it to the page, and starts it.

import {connectInput} from './input.js';
import {becomeIsolated, keepForOffline} from './offline.js';
import createProgram from './petri.js';
import {makeServices} from './services.js';
import {Storage} from './storage.js';

/** @type {<Id extends keyof PageElements>(id: Id) => PageElements[Id]} */
const element = (id) => /** @type {any} */ (document.getElementById(id));

/** @param {string} message */
function fail(message) {
  if (!element('reload').hidden) return;  // The first failure is the cause of any others.
  element('message').textContent = message.charAt(0).toUpperCase() + message.slice(1);
  element('keyboard').disabled = true;  // This gives F5, Ctrl+R and Tab back to the browser.
  element('progress').hidden = true;
  element('whole').href = `./${location.hash}`;
  element('whole').hidden = window.top === window;
  element('cover').hidden = element('reload').hidden = false;
}

const stopped = (cause) => fail(`Petri has stopped (${cause}). Reload to get your work back.`);

/** @param {string} message */
function warn(message) {
  element('warning').textContent = message;
  element('warning').hidden = false;
}

async function download() {
  const reply = await fetch(new URL('petri.wasm.gz', import.meta.url));
  if (!reply.ok) throw new Error(`Petri could not be downloaded: the server answered ${reply.status}.`);
  const parts = [];
  let done = 0;
  for (const reader = reply.body.getReader(); ;) {
    const {value} = await reader.read();
    if (!value) return new Blob(parts);
    parts.push(value);
    done += value.length;
    element('progress').value = done / Number(document.body.dataset.programBytes);
  }
}

// Some hosts label the file so that the browser has unpacked it already.
async function compile(/** @type {Blob} */ packed) {
  const gzipped = new Uint8Array(await packed.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const stream = gzipped ? packed.stream().pipeThrough(new DecompressionStream('gzip')) : packed.stream();
  return WebAssembly.compileStreaming(new Response(stream, {headers: {'Content-Type': 'application/wasm'}}));
}

// Shared memory reserves its maximum at once, and a phone may refuse that much.
function makeMemory() {
  const PAGES_PER_MIB = 16;
  for (let mebibytes = 2048; ; mebibytes /= 2) {
    try {
      return new WebAssembly.Memory({initial: 64 * PAGES_PER_MIB, maximum: mebibytes * PAGES_PER_MIB, shared: true});
    } catch (error) {
      if (mebibytes <= 256) throw error;
    }
  }
}

async function start() {
  await becomeIsolated();
  if (!element('canvas').transferControlToOffscreen) throw new Error('This browser is too old for Petri; update it.');
  const packed = await download();
  const module = await compile(packed);
  const program = await createProgram({
    canvas: element('canvas'),
    noInitialRun: true,
    wasmMemory: makeMemory(),
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then((made) => receive(made, module)),
    onAbort: stopped,
  });
  addEventListener('error', (event) => stopped(event.error?.message ?? event.message));
  const storage = await Storage.open(program.FS, warn);
  const input = connectInput(program, element('canvas'), element('keyboard'));
  const started = () => (element('cover').hidden = element('reload').hidden);
  program.services = makeServices({program, storage, input, started, fail, warn});
  window.petri = program;  // For the browser tests.
  program.callMain([]);
  await keepForOffline(document.body.dataset.files.split(';'), packed)
    .catch((error) => console.warn('Petri will not work offline:', error));
  document.body.dataset.cached = 'true';
}

element('reload').onclick = () => location.reload();
element('warning').onclick = () => (element('warning').hidden = true);
start().catch((error) => fail(error.message));
