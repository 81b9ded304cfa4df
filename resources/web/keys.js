// Which keys the program gets. Every other shortcut stays the browser's.

const programKeys = new Set([
  "F1", "F2", "Alt+Up", "Alt+Down", "Alt++", "Alt+=", "Alt+-", "Alt+0", "Ctrl+Shift+Z",
  ...["A", "C", "O", "S", "V", "X", "Y", "Z", "Space", "Enter", "Backspace", "Delete"].map((key) => `Ctrl+${key}`),
  ...["Left", "Right", "Up", "Down", "Home", "End"].flatMap((key) => [`Ctrl+${key}`, `Ctrl+Shift+${key}`]),
]);

/** The keys are written as Qt writes them, such as "Ctrl+Shift+Z". */
function isBrowserKey(keys) {
  return /^(Ctrl\+|Alt\+|(Shift\+)?F\d+$)/.test(keys) && !programKeys.has(keys);
}

function keysOf(event) {
  const key = event.key === " " ? "Space" : event.key.replace("Arrow", "");
  const isLetter = key.length === 1;
  // AltGr, and Option on a Mac, type letters.
  const types = isLetter && event.altKey && (event.ctrlKey || navigator.platform.startsWith("Mac"));
  if (types || ["Control", "Alt", "AltGraph", "Meta", "Shift"].includes(key)) return key;
  const shift = event.shiftKey && key !== "+";
  // On a Cyrillic or Greek keyboard, Ctrl+C is still the key where C would be.
  const name = isLetter && key > "~" ? event.code.replace("Key", "") : isLetter ? key.toUpperCase() : key;
  return [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", shift && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** Qt hears keys only on its own elements, and leaves the focus nowhere at the start and when a dialog closes. */
function passStrayKeysOn(screen) {
  const passOn = (event) => {
    const canvas = screen.firstElementChild?.shadowRoot.querySelector(".qt-window canvas");
    if (event.target !== document.body || !canvas) return;
    canvas.focus({ preventScroll: true });
    if (!canvas.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
  };
  addEventListener("keydown", passOn);
}

/** An input method works only in Qt's hidden field, which a dialog takes the focus from as it opens. */
function keepInputMethodReady(screen, isTyping) {
  const focusField = () => isTyping() && document.querySelector("body > input[type=text]")?.focus({ preventScroll: true });
  screen.addEventListener("focusin", () => setTimeout(focusField));
}

/** Qt would take them all, so they are stopped on their way to it. */
function leaveKeysToBrowser(isEmbedded, isTyping) {
  const stopIf = (isOurs) => (event) => isOurs(event) && event.stopImmediatePropagation();
  const isOursEmbedded = (keys) => isEmbedded && /^(Ctrl\+|Alt\+|F\d|(Shift\+)?Tab$)/.test(keys);
  const isOurs = (keys) => isBrowserKey(keys) || isOursEmbedded(keys) || (keys === "Ctrl+V" && !isTyping());
  addEventListener("keydown", stopIf((event) => isOurs(keysOf(event))), true);
  addEventListener("wheel", stopIf((event) => event.ctrlKey || event.metaKey || isEmbedded), true);
}
