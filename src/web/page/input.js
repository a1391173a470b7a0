// Turns the page's mouse, fingers and keys into the events of ui/backend.h.

const [REFRESH, MOVE, LEAVE, BUTTON, WHEEL, KEY, CHARACTER, TOUCH, PINCH] = Array(9).keys();
// Actions, modifiers and keys have GLFW's numbers. A letter's or a digit's is that of its upper-case character.
const [RELEASE, PRESS, REPEAT] = [0, 1, 2];
const [SHIFT, CONTROL, ALT] = [1, 2, 4];
const NAMED_KEYS = {
  ' ': 32, Escape: 256, Enter: 257, Tab: 258, Backspace: 259, Delete: 261, ArrowRight: 262, ArrowLeft: 263,
  ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267, Home: 268, End: 269, F1: 290, F2: 291, F3: 292, F4: 293,
  F5: 294, F6: 295, F7: 296, F8: 297, F9: 298, F10: 299, Shift: 340, Control: 341, Meta: 341, Alt: 342,
};
const V_KEY = 86;

/** A finger presses only once it has moved this far, or stayed this long, because a second finger may follow. */
const TAP_SLACK = 6;
const PRESS_MILLISECONDS = 160;
/** A phone's screen can have three pixels to a point, but more than two cost more battery than they show. */
const MOST_PIXEL_RATIO = 2;

/** @param {HTMLCanvasElement} canvas @param {HTMLTextAreaElement} keyboard */
export function connectInput(program, canvas, keyboard) {
  const send = (kind, {code = 0, action = 0, mods = 0, x = 0, y = 0, factor = 1, printed = code} = {}) =>
    program._petri_input(kind, code, action, mods, x, y, factor, printed);
  const ratio = () => Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
  const moveTo = ({clientX, clientY}) => send(MOVE, {x: clientX * ratio(), y: clientY * ratio()});

  const resize = () => program._petri_canvas(Math.round(canvas.clientWidth * ratio()),
                                             Math.round(canvas.clientHeight * ratio()), canvas.clientWidth, !document.hidden);
  addEventListener('resize', resize);
  document.addEventListener('visibilitychange', resize);
  resize();

  const keys = connectKeys(send, keyboard);
  connectMouse(canvas, send, moveTo);
  connectFingers(canvas, send, moveTo, ratio, keys.tapped);
  canvas.addEventListener('pointerdown', (event) => {
    send(TOUCH, {code: Number(event.pointerType === 'touch')});
    canvas.setPointerCapture(event.pointerId);
    if (!document.hasFocus()) window.focus();
  }, {capture: true});
  // These would take the focus from the keyboard's element, or open the browser's menu.
  for (const name of ['mousedown', 'touchend', 'contextmenu'])
    canvas.addEventListener(name, (event) => event.cancelable && event.preventDefault());

  return {
    refresh: () => send(REFRESH),
    pressPaste: keys.pressPaste,
    showFrame({cursor, typing, fields}) {
      canvas.style.cursor = cursor;
      keys.follow(typing, fields);
    },
  };
}

function connectMouse(/** @type {HTMLCanvasElement} */ canvas, send, moveTo) {
  let held = 0;
  // A second button that goes down during a drag is reported only as a move, so every event's buttons are compared.
  const follow = (/** @type {PointerEvent} */ event) => {
    if (event.pointerType === 'touch') return;
    const trail = event.getCoalescedEvents?.() ?? [];
    for (const point of trail.length > 0 ? trail : [event]) moveTo(point);
    for (const code of [0, 1, 2]) {
      if ((held ^ event.buttons) >> code & 1) send(BUTTON, {code, action: event.buttons >> code & 1});
    }
    held = event.buttons;
  };
  for (const name of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) canvas.addEventListener(name, follow);
  canvas.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || send(LEAVE));
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    // A wheel's notch is about 100 pixels or three lines. A touchpad's pinch comes as small turns with Ctrl.
    const notch = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL ? 3 : event.ctrlKey ? 35 : 100;
    const notches = (delta) => (Math.abs(delta) >= notch ? Math.round(-delta / notch) : -delta / notch);
    moveTo(event);
    send(WHEEL, {x: notches(event.deltaX), y: notches(event.deltaY)});
  }, {passive: false});
}

// One finger is the left button, and two fingers pinch and pan.
function connectFingers(/** @type {HTMLCanvasElement} */ canvas, send, moveTo, ratio, tapped) {
  const fingers = new Map();
  let gesture = 'none';  // Then 'undecided', 'pressed' or 'pinching'.
  let first;
  let timer;
  const press = () => {
    if (gesture !== 'undecided') return;
    gesture = 'pressed';
    send(BUTTON, {action: PRESS});
  };
  const span = () => {
    const [a, b] = fingers.values();
    return {clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2,
            width: Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1)};
  };
  const strayed = (event) => Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > TAP_SLACK;
  const on = (name, handle) => canvas.addEventListener(name, (event) => event.pointerType === 'touch' && handle(event));

  on('pointerdown', (event) => {
    fingers.set(event.pointerId, event);
    if (fingers.size > 1) {
      if (gesture === 'pressed') send(BUTTON, {action: RELEASE});
      gesture = 'pinching';
      return;
    }
    gesture = 'undecided';
    moveTo(first = event);
    clearTimeout(timer);
    timer = setTimeout(press, PRESS_MILLISECONDS);
  });
  on('pointermove', (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = fingers.size > 1 && span();
    fingers.set(event.pointerId, event);
    if (before) {
      const now = span();
      moveTo(now);
      send(PINCH, {x: (now.clientX - before.clientX) * ratio(), y: (now.clientY - before.clientY) * ratio(),
                   factor: now.width / before.width});
      return;
    }
    if (strayed(event)) press();
    if (gesture === 'pressed') moveTo(event);
  });
  const lift = (event) => {
    if (!fingers.delete(event.pointerId) || fingers.size > 0) return;
    if (event.type === 'pointerup') press();
    if (gesture === 'pressed') send(BUTTON, {action: RELEASE});
    if (gesture === 'pressed' && !strayed(event)) tapped(event);
    send(LEAVE);
    gesture = 'none';
  };
  on('pointerup', lift);
  on('pointercancel', lift);
}

// While a text field is active, the hidden `keyboard` element has the focus. That brings up a phone's keyboard, and
// lets input methods compose. Its text starts with padding, so that a phone reports Backspace at the start too.
function connectKeys(send, /** @type {HTMLTextAreaElement} */ keyboard) {
  const PADDING = ' '.repeat(200);
  const down = new Map();  // The keys that are held, by their place.
  let typing = false;
  let fields = [];
  let typed = PADDING;

  const modsOf = (event) =>
    (event.shiftKey ? SHIFT : 0) | (event.ctrlKey || event.metaKey ? CONTROL : 0) | (event.altKey ? ALT : 0);
  const stroke = (code, mods = 0) => {
    send(KEY, {code, action: PRESS, mods});
    send(KEY, {code, action: RELEASE});
  };
  const type = (letter) =>
    (letter === '\n' ? stroke(NAMED_KEYS.Enter) : send(CHARACTER, {code: letter.codePointAt(0)}));
  const focus = () => {
    keyboard.value = typed = PADDING;
    keyboard.focus({preventScroll: true});
    keyboard.setSelectionRange(PADDING.length, PADDING.length);
  };
  const releaseAll = () => {
    for (const key of down.values()) send(KEY, {...key, action: RELEASE});
    down.clear();
  };

  function keyOf(/** @type {KeyboardEvent} */ event) {
    if (event.key in NAMED_KEYS) return {code: NAMED_KEYS[event.key]};
    const place = /^(Key|Digit)(.)$/.exec(event.code)?.[2].charCodeAt(0);
    // A layout that is not Latin uses the letters of the US keyboard for shortcuts. Punctuation counts as typed.
    const printed = /^[a-z0-9]$/i.test(event.key) ? event.key.toUpperCase().charCodeAt(0)
                  : /^[!-~]$/.test(event.key) ? ','.charCodeAt(0) : place;
    return printed && {code: place ?? printed, printed};
  }

  addEventListener('keydown', (event) => {
    if (keyboard.disabled || event.isComposing || event.target instanceof HTMLButtonElement) return;
    const key = keyOf(event);
    const mods = event.getModifierState('AltGraph') ? 0 : modsOf(event);
    // The paste event that follows Ctrl+V brings the clipboard's content.
    if (mods & CONTROL && key?.printed === V_KEY) return;
    if (key) {
      down.set(event.code, key);
      send(KEY, {...key, action: event.repeat ? REPEAT : PRESS, mods});
    }
    const types = [...event.key].length === 1 && !(mods & CONTROL);
    if (types && document.activeElement === keyboard) return;
    if (types) type(event.key);
    // The browser keeps its keys for zooming, for its tools and for going back.
    const browsers = !typing && mods & ALT || mods & CONTROL && /^([-+=0]|I|J)$/.test(event.key);
    if ((key || types) && !browsers) event.preventDefault();
  });
  addEventListener('keyup', (event) => {
    // A Mac reports no release of a key while Command is held.
    if (event.key === 'Meta') return releaseAll();
    const key = down.get(event.code);
    if (down.delete(event.code)) send(KEY, {...key, action: RELEASE, mods: modsOf(event)});
  });
  addEventListener('blur', releaseAll);

  // A phone's keyboard rewrites whole words, so the new text is compared with the old.
  keyboard.addEventListener('input', () => {
    const [before, now] = [[...typed], [...keyboard.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) ++same;
    before.slice(same).forEach(() => stroke(NAMED_KEYS.Backspace));
    now.slice(same).forEach(type);
    typed = keyboard.value;
    if (typed === '') focus();
  });

  return {
    pressPaste: () => stroke(V_KEY, CONTROL),
    // A phone shows its keyboard only for a focus that is given during the tap itself.
    tapped({clientX: x, clientY: y}) {
      const field = fields.find(([left, top, right, bottom]) => x >= left && x < right && y >= top && y < bottom);
      if (!field) return;
      keyboard.style.top = `${field[1]}px`;  // The browser scrolls to keep this above its keyboard.
      keyboard.blur();
      focus();
    },
    follow(isTyping, newFields) {
      fields = newFields;
      if (isTyping && document.activeElement !== keyboard) focus();
      if (typing && !isTyping) keyboard.blur();
      typing = isTyping;
    },
  };
}
