// Keeps the program's folder /petri in IndexedDB, one record for each file.
//
// The program sees an ordinary file system in memory. It writes every file as a draft and then renames that, so a
// rename is the moment to store a file. Tabs share the database as windows share a disk on the desktop: the program
// takes a lock before it changes a shared file, and with each lock it gets the files that other tabs have changed.

const HOME = '/petri/';
const LARGEST_STORED_COPY = 64 << 20;

const settled = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  // A transaction hears of its request's error before it has an error of its own.
  request.onerror = request.onabort = (event) => reject(event.target.error ?? new Error('The change was aborted.'));
});

export class Storage {
  /** @type {(path: string) => void} Called with the path of each file that the program has finished writing. */
  onWritten = () => {};

  #files;
  /** @type {IDBDatabase | undefined} */
  #database;
  #warn;
  #stamps = new Map();  // For each stored file, the stamp of the version that is in memory.
  #unstored = new Map();  // For each file whose latest change is not in the database, that change.
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #otherTabs = new BroadcastChannel('petri');

  static async open(files, warn) {
    const storage = new Storage(files, warn);
    await storage.#inTurn(async () => {
      const opening = indexedDB.open('petri', 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files').createIndex('stamp', 'stamp');
      storage.#database = await settled(opening);
      await storage.#fetchChanges();
    });
    return storage;
  }

  constructor(files, warn) {
    this.#files = files;
    this.#warn = warn;
    files.mkdirTree(HOME);
    const after = (name, then) => {
      const original = files[name];
      files[name] = (...given) => {
        original(...given);
        then(...given);
      };
    };
    after('rename', (from, to) => {
      this.store(to);
      this.#forget(from);
      this.onWritten(to);
    });
    after('unlink', (path) => this.#forget(path));
    after('close', (stream) => stream.unlock && this.#inTurn(stream.unlock));
    this.#otherTabs.onmessage = () => this.#inTurn(() => this.#fetchChanges());
  }

  /** Whether the database lacks a change to the user's work. Settings and copies of the user's files do not count. */
  get isBehind() {
    return [...this.#unstored.keys()].some((path) => !/^(config|files)\//.test(path.slice(HOME.length)));
  }

  /** Tries to lock an open file against all tabs, until it is closed. Returns whether that succeeded. */
  async lock(descriptor) {
    const stream = this.#files.getStream(descriptor);
    if (!this.#database) return true;  // Nothing is shared.
    return this.#inTurn(async () => {
      const locked = await new Promise((answer, refuse) => {
        const held = navigator.locks.request(stream.path, {ifAvailable: true}, (lock) => {
          answer(lock !== null);
          if (lock) return new Promise((release) => (stream.unlock = () => (release(), held)));
        }).catch(refuse);
      });
      if (locked) await this.#fetchChanges();
      return locked;
    });
  }

  store(path) {
    if (!path.startsWith(HOME)) return;
    const {size} = this.#files.stat(path);
    if (path.startsWith(`${HOME}files/`) && size > LARGEST_STORED_COPY) {
      this.#forget(path);  // A smaller version must not come back in its place.
      return;
    }
    const record = {bytes: this.#files.readFile(path), time: Date.now(), stamp: crypto.randomUUID()};
    this.#stamps.set(path, record.stamp);
    this.#change(path, (table) => table.put(record, path));
  }

  #forget(path) {
    if (this.#stamps.delete(path)) this.#change(path, (table) => table.delete(path));
    if (!this.#database) this.#unstored.delete(path);
  }

  // A file whose change fails stays counted as unstored, so that the database's older version never replaces it.
  #change(path, request) {
    this.#unstored.set(path, request);
    if (!this.#database) return;
    this.#inTurn(async () => {
      const transaction = this.#database.transaction('files', 'readwrite');
      request(transaction.objectStore('files'));
      transaction.commit();
      await settled(transaction);
      if (this.#unstored.get(path) === request) this.#unstored.delete(path);
      this.#otherTabs.postMessage(null);
    });
  }

  async #fetchChanges() {
    const table = this.#database.transaction('files').objectStore('files');
    const gone = new Set(this.#stamps.keys());
    const walk = table.index('stamp').openKeyCursor();
    for (let cursor; (cursor = await settled(walk)); cursor.continue()) {
      const path = cursor.primaryKey;
      gone.delete(path);
      if (this.#stamps.get(path) === cursor.key) continue;
      const {bytes, time, stamp} = await settled(table.get(path));
      if (this.#unstored.has(path)) continue;
      this.#files.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      this.#files.writeFile(path, bytes, {canOwn: true});
      this.#files.utime(path, time, time);
      this.#stamps.set(path, stamp);
    }
    for (const path of gone) {
      if (!this.#unstored.has(path) && this.#stamps.delete(path)) this.#files.unlink(path);
    }
  }

  // Work on the database runs in order, so that a lock is given up only after the changes made under it are stored.
  #inTurn(work) {
    return (this.#queue = this.#queue.then(work).catch((error) => {
      this.#warn(`Your work and settings may not survive a reload: ${error.message || error.name} ` +
                 'Save what you want to keep.');
      return false;
    }));
  }
}
