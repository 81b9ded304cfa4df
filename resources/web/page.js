// The page's side of app/browser: files in and out, the theme, the size, and starting the program.

const screenElement = document.getElementById("screen");
const darkTheme = matchMedia("(prefers-color-scheme: dark)");
const isEmbedded = (new URLSearchParams(location.hash.slice(1)).get("embed") ?? "0") !== "0";
const mostFileBytes = 1 << 30;
const page = { askProgram: () => null, files: null, downloads: Promise.resolve() };

function fail(words) {
  document.getElementById("loading").hidden = false;
  document.getElementById("progress").hidden = true;
  document.getElementById("status").textContent = words;
  page.hasFailed = true;
}

/** Nothing for a binary file, whose bytes would pass for rare characters. */
async function startOfText(file) {
  const bytes = new Uint8Array(await file.slice(0, 8 << 20).arrayBuffer());
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes, { stream: true });
  return text.includes("\ufffd") ? "" : text;
}

/** Copies them into the program's folder, and gives it their names. */
async function takeFiles(news, chosen) {
  try {
    for (const file of chosen) {
      if (file.size > mostFileBytes) return page.askProgram("problem", says.tooLarge(file.name));
      page.files.writeFile(`/files/${file.name}`, new Uint8Array(await file.arrayBuffer()), { canOwn: true });
      // Before the program has the file, or a sheet's PDF could be drawn without the students' names.
      await loadGlyphsFor(file.name + (await startOfText(file)), page);
    }
  } catch {
    return page.askProgram("problem", says.unreadable());
  }
  if (chosen.length > 0) page.askProgram(news, chosen.map((file) => file.name));
}

function takeTransfer(event, transfer) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (transfer.files.length > 0) takeFiles("files", [...transfer.files]);
  else page.askProgram("text", transfer.getData("text/plain"));
}

page.services = {
  describe: () => ({
    address: location.href.split("#")[0].replace(/[?&]language=[^&]*$/, ""),
    language: askedLanguage,
    link: location.hash.slice(1),
    earlier: earlierState(),
    isDark: darkTheme.matches,
    isEmbedded,
  }),
  fail,
  isBrowserKey,
  setLanguage,
  reloadInLanguage,
  needGlyphs: (text) => void loadGlyphsFor(text, page),
  forgetSpareCopy,
  keepSpareCopy: (path) => keepSpareCopy(page.files, path),
  setTitle: (title) => (document.title = title),
  showLicence: () => document.getElementById("licence").showModal(),

  pick(several) {
    const picker = document.getElementById("picker");
    Object.assign(picker, { value: "", multiple: several, onchange: () => takeFiles("picked", [...picker.files]) });
    picker.click();
  },

  download(path) {
    const href = URL.createObjectURL(new Blob([page.files.readFile(path)], { type: "application/octet-stream" }));
    // Browsers drop downloads that come too fast, as an export's frames would.
    page.downloads = page.downloads.then(() => {
      Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      return new Promise((done) => setTimeout(done, 150));
    });
  },

  readClipboard() {
    (navigator.clipboard?.readText?.() ?? Promise.reject()).then(
      (text) => page.askProgram("text", text),
      () => page.askProgram("problem", says.noClipboard()),
    );
  },

  setFullScreen(wanted) {
    if (wanted) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  },

  /** A smaller window scrolls, and a narrow tablet shows the page smaller. */
  setLeastSize([width, height]) {
    Object.assign(screenElement.style, { minWidth: `${width}px`, minHeight: `${height}px` });
    document.querySelector("meta[name=viewport]").content = `width=${width}`;
    // Qt measures its element again only on this event.
    setTimeout(() => dispatchEvent(new Event("resize")));
  },
};

function listenToBrowser() {
  const isTyping = () => page.askProgram("isTyping");
  leaveKeysToBrowser(isEmbedded, isTyping);
  passStrayKeysOn(screenElement);
  keepInputMethodReady(screenElement, isTyping);
  darkTheme.addEventListener("change", () => page.askProgram("theme", darkTheme.matches));
  if (isEmbedded) {
    addEventListener("hashchange", () => location.reload());
    document.body.classList.add("embedded");
    // Qt takes the focus as it starts, and the course page would jump to it.
    const { focus } = HTMLElement.prototype;
    HTMLElement.prototype.focus = function () {
      if (document.hasFocus()) focus.call(this, { preventScroll: true });
    };
    addEventListener("pointerdown", () => window.focus(), true);
    return;
  }
  addEventListener("hashchange", () => location.hash && page.askProgram("link", location.hash.slice(1)));
  addEventListener("fullscreenchange", () => document.fullscreenElement || page.askProgram("fullScreenEnded"));
  addEventListener("paste", (event) => loadGlyphsFor(event.clipboardData.getData("text/plain"), page), true);
  addEventListener("input", (event) => loadGlyphsFor(event.data ?? "", page), true);
  addEventListener("paste", (event) => isTyping() || takeTransfer(event, event.clipboardData), true);
  addEventListener("drop", (event) => takeTransfer(event, event.dataTransfer), true);
  addEventListener("dragover", (event) => (event.preventDefault(), event.stopImmediatePropagation()), true);
  const keepAll = () => {
    const state = page.askProgram("stateToResume");
    return keepState(state) ? state.isWhole : state.isWhole && !state.sweep && !state.lesson;
  };
  addEventListener("beforeunload", (event) => page.hasFailed || keepAll() || event.preventDefault());
  // A tablet may close a hidden tab without a word.
  addEventListener("visibilitychange", () => document.hidden && !page.hasFailed && keepAll());
}

/** `packed` is a stream of the gzipped WebAssembly. */
async function start(packed) {
  const code = await unpacked(packed);
  document.getElementById("status").textContent = says.starting();
  const program = await createWarpfit({
    page,
    qtContainerElements: [screenElement],
    noInitialRun: true,
    instantiateWasm(imports, use) {
      WebAssembly.instantiate(code, imports).then(({ instance, module }) => use(instance, module), failToStart);
      return {};
    },
    onAbort: () => fail(says.stopped()),
  });
  page.files = program.FS;
  ["/files", "/unsaved"].forEach((folder) => page.files.mkdir(folder));
  if (!isEmbedded) await loadSpareCopies(page.files);
  await loadNextFont(page.files).catch(() => {});
  listenToBrowser();
  document.getElementById("loading").hidden = true;
  program.callMain([]);
  if (isEmbedded) {
    const link = new URLSearchParams(location.hash.slice(1));
    link.delete("embed");
    Object.assign(document.getElementById("open-whole"), { hidden: false, href: `#${link}` });
  }
  // For scripts, such as the tests.
  window.warpfit = { widgets: () => page.askProgram("widgets"), isBusy: () => fonts.busy > 0 || page.askProgram("isBusy") };
}

function failToStart(error) {
  fail(says.cannotStart(error));
}

async function startFromServer(name, bytes) {
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) return fail(location.protocol === "file:" ? says.needsServer() : says.notSent(name));
  let loaded = 0;
  const count = (piece, stream) => {
    document.getElementById("progress").value = (loaded += piece.length) / bytes;
    stream.enqueue(piece);
  };
  start(response.body.pipeThrough(new TransformStream({ transform: count }))).catch(failToStart);
}

const pieces = [];

/** The single file holds the program as pieces of base64, so that the bar moves while the browser reads them. */
function addPiece(count, base64) {
  document.getElementById("progress").value = pieces.push(bytesOfBase64(base64)) / count;
  if (pieces.length === count) start(new Blob(pieces.splice(0)).stream()).catch(failToStart);
}

setLanguage(guessLanguage());
document.getElementById("status").textContent = says.loading();
