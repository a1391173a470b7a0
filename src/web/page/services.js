// What the program can ask of the page, through ask_page in system/browser.h. Each service takes and gives a string.

import {isOwnReload, markOwnReload} from './offline.js';

const KEPT_FILES = '/petri/files';
const LARGEST_FILE = 1 << 30;
/** For how long the text of a paste event answers for the clipboard, which would otherwise need a permission. */
const PASTE_MILLISECONDS = 2000;
/** For how long a reload waits for the work to be stored. After that, the browser asks the user. */
const STORING_MILLISECONDS = 10_000;

/**
 * @param {{program: any, storage: import('./storage.js').Storage, input: ReturnType<import('./input.js').connectInput>,
 *          started: () => void, fail: (message: string) => void, warn: (message: string) => void}} page
 */
export function makeServices({program, storage, input, started, fail, warn}) {
  const {FS} = program;
  let pasted = null;
  let boardsAtRisk = 0;  // Those with an edit that the program has not yet written to a recovery file.
  const workIsAtRisk = () => boardsAtRisk > 0 || storage.isBehind;

  async function reloadOnceStored() {
    const deadline = performance.now() + STORING_MILLISECONDS;
    // The first wait lets the program see the last input.
    do await new Promise((resolve) => setTimeout(resolve, 300));
    while (workIsAtRisk() && performance.now() < deadline);
    location.reload();
  }

  /** Copies files into the program's file system, and returns the path of the first file, or of its top folder. */
  async function copyIn(/** @type {File[]} */ files) {
    const folder = `${KEPT_FILES}/opened-${crypto.randomUUID()}`;
    const nameOf = (file) => file.webkitRelativePath || file.name;
    if (files.reduce((sum, file) => sum + file.size, 0) > LARGEST_FILE)
      throw new Error('A browser can open at most 1 GiB; use Petri on the desktop for more.');
    for (const file of files) {
      const path = `${folder}/${nameOf(file)}`;
      const bytes = new Uint8Array(await file.arrayBuffer());
      FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      FS.writeFile(path, bytes, {canOwn: true});
      storage.store(path);
    }
    return files.length === 0 ? '' : `${folder}/${nameOf(files[0]).split('/')[0]}`;
  }

  async function open(/** @type {FileList} */ files) {
    for (const file of [...files]) {
      await copyIn([file]).then((path) => program.ccall('petri_open_file', null, ['string'], [path]),
                                (error) => warn(`${file.name} cannot be opened. ${error.message}`));
    }
  }

  async function pick(webkitdirectory) {
    const picker = Object.assign(document.createElement('input'), {type: 'file', webkitdirectory, hidden: true});
    document.body.append(picker);
    await new Promise((resolve) => {
      picker.onchange = picker.oncancel = resolve;
      picker.click();
    });
    picker.remove();
    return copyIn([...picker.files]);
  }

  /** The window sleeps while it waits for a slow answer, so it is woken once the answer has reached it. */
  const waking = (service) => (text) => service(text).finally(() => setTimeout(input.refresh));

  storage.onWritten = (path) => {
    if (!path.startsWith(`${KEPT_FILES}/saved-`)) return;
    const href = URL.createObjectURL(new Blob([FS.readFile(path)], {type: 'application/octet-stream'}));
    Object.assign(document.createElement('a'), {href, download: path.split('/').pop()}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  // A browser does not load the page again for a link that differs only in its fragment. The work on the board is
  // stored first, and comes back at the next reload.
  addEventListener('hashchange', () => {
    markOwnReload();
    reloadOnceStored();
  });
  addEventListener('beforeunload', (event) => {
    if (workIsAtRisk()) event.preventDefault();
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer.files);
  });
  addEventListener('paste', (event) => {
    event.preventDefault();
    // A file manager offers a copied file's name as text too.
    if (event.clipboardData.files.length > 0) return open(event.clipboardData.files);
    pasted = {text: event.clipboardData.getData('text/plain'), time: performance.now()};
    input.pressPaste();
  });

  return {
    fail,
    restart: reloadOnceStored,
    countBoardsAtRisk: (change) => (boardsAtRisk += Number(change)),
    option: (name) => {
      const value = new URLSearchParams(location.search).get(name);
      return value === '' ? '1' : value;
    },
    fragment: () => location.hash.slice(1),
    site: () => new URL('./', location.href).href,
    openWhole: () => void window.open(new URL(`./${location.hash}`, location.href), '_blank', 'noopener'),
    hasWebGpu: async () => Boolean(await navigator.gpu?.requestAdapter().catch(() => null)),
    wasReloaded: () => {
      const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
      return !isOwnReload && load?.type === 'reload';
    },
    showFrame: (report) => {
      input.showFrame(JSON.parse(report));
      started();
    },
    setTitle: (subject) => (document.title = subject ? `${subject} – Petri` : 'Petri'),
    toggleFullScreen: () => (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen()),
    openAddress: (address) => void window.open(address, '_blank', 'noopener'),
    lock: (descriptor) => storage.lock(Number(descriptor)),
    pickFile: waking(() => pick(false)),
    pickFolder: waking(() => pick(true)),
    readClipboard: waking(async () => {
      if (pasted && performance.now() - pasted.time < PASTE_MILLISECONDS) return pasted.text;
      return navigator.clipboard.readText().catch(() => {
        throw new Error('the browser does not let Petri read the clipboard; press Ctrl+V instead');
      });
    }),
    writeClipboard: waking((text) => {
      pasted = null;
      return navigator.clipboard.writeText(text).catch(() => {
        throw new Error('the browser did not let Petri write to the clipboard; click the page and try again');
      });
    }),
  };
}
