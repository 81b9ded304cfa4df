// The Chinese font comes in sizes: the program's own words, the common characters, and all. make_site.py lists those
// that this page can get, smallest first, and each is fetched only when some text needs it.

const fonts = { left: [], busy: 0, queue: Promise.resolve() };

function unpacked(stream) {
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function bytesOfBase64(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; ++at) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

async function loadNextFont(files) {
  const { name, base64 } = fonts.left[0];
  const packed = name ? (await fetch(name)).body : new Blob([bytesOfBase64(base64)]).stream();
  files.writeFile("/page-font.ttf", new Uint8Array(await unpacked(packed)), { canOwn: true });
  fonts.left.shift();
}

/** Ends once the program can draw the text, or nothing more can be had. It never fails: boxes lose no work. */
function loadGlyphsFor(text, page) {
  const letters = [...new Set(text.match(/[\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufa2d\uff01-\uffee]/g))].join("");
  if (!letters) return fonts.queue;
  const load = async () => {
    while (fonts.left.length > 0 && !page.askProgram("hasGlyphs", letters)) {
      await loadNextFont(page.files);
      page.askProgram("fontChanged");
    }
  };
  ++fonts.busy;
  return (fonts.queue = fonts.queue.then(load).catch(() => {}).finally(() => --fonts.busy));
}
