// Types for the check of the page's modules: the program, the page's own elements, and what browsers have gained since
// Debian's TypeScript.

declare module '*/petri.js' {
  export default function createProgram(options: object): Promise<any>;
}

interface PageElements {
  canvas: HTMLCanvasElement;
  cover: HTMLDivElement;
  keyboard: HTMLTextAreaElement;
  message: HTMLParagraphElement;
  progress: HTMLProgressElement;
  reload: HTMLButtonElement;
  warning: HTMLButtonElement;
  whole: HTMLAnchorElement;
}

interface Window { petri: object }
interface WindowEventMap { paste: ClipboardEvent }
interface Navigator { gpu?: {requestAdapter(): Promise<object | null>} }
interface HTMLCanvasElement { transferControlToOffscreen?(): object }
interface HTMLInputElement { oncancel: (event: Event) => void }
declare class DecompressionStream extends TransformStream { constructor(format: 'gzip') }
