// The built site, used as a student or a lecturer would. BROWSER=firefox runs the same in Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { App, isFirefox, launch, root, serve, singleFile, siteFolder, until } from "./page.mjs";

const sharedSlider = { type: "warpfit::CliffSlider", name: "Shared memory" };
const registers = { type: "warpfit::QuantityBox", name: "Registers per thread" };
const threads = { type: "warpfit::QuantityBox", name: "Threads per block" };
const chromiumOnly = { skip: isFirefox && "Puppeteer cannot emulate this in Firefox" };
const data = (name) => readFileSync(join(root, "tests/data", name), "utf8");
const linkTo = (json) => `data=${deflateSync(JSON.stringify(json)).toString("base64url")}`;

let session;
let site;
before(async () => {
  session = await launch();
  const frame = `<iframe src="index.html#example=1&view=sm&embed=1" style="border: 0" width=800 height=450></iframe>`;
  site = await serve({ "course.html": `<body style="margin: 0; height: 3000px">${frame}` });
});
after(() => session.browser.close());

/** `start` is what follows the site's address, or another address. */
function scene(name, { start = "", prepare, ...options }, use) {
  test(name, options, async () => {
    const app = await App.open(session, new URL(start, site).href, prepare);
    try {
      await use(app);
      assert.deepEqual(app.errors, []);
      const isOwn = (url) => [site, singleFile, "data:", "blob:"].some((own) => url.startsWith(own));
      assert.deepEqual(app.requests.filter((url) => !isOwn(url)), []);
    } catch (error) {
      await app.page.screenshot({ path: join(root, `build/web/failed-${name.replace(/\W+/g, "-")}.png`) });
      throw error;
    } finally {
      await app.close();
    }
  });
}

async function saveAs(app, name) {
  await app.find({ id: "download-name" });
  await app.page.keyboard.type(name);
  await app.press("Enter");
  return app.downloaded(name);
}

test("each form is at most 10 MB compressed", () => {
  const parts = readdirSync(siteFolder).filter((name) => name.endsWith(".bin"));
  const partBytes = parts.reduce((sum, name) => sum + statSync(join(siteFolder, name)).size, 0);
  const packed = (name) => gzipSync(readFileSync(join(siteFolder, name))).length;
  assert.ok(partBytes + packed("index.html") <= 10e6);
  assert.ok(packed("../warpfit.html") <= 10e6);
});

scene("a drag lets a fourth block in, and survives a reload until it is saved", {}, async (app) => {
  assert.match(await app.headline(), /^3 blocks per SM/);
  await app.drag(sharedSlider, 0.3, 0.1);
  assert.match(await app.headline(), /^4 blocks per SM/);
  await app.click({ type: "tab", text: "Curves" });
  await app.reload();
  await app.find({ id: "curves-view" });
  await app.menu("File", "New");
  await app.find(/unsaved changes/);
  await app.press("Enter");
  const saved = JSON.parse(await saveAs(app, "größe 1.json"));
  assert.ok(saved.kernels[0].dynamic_smem < 40 * 1024);
  await until("the new title", async () => (await app.page.title()) === "Untitled – Warpfit");
});

scene("unsaved work waits for the next tab, but is not taken from an open one", {}, async (first) => {
  await first.type(registers, "99");
  const open = async () => {
    const app = new App(await first.page.browserContext().newPage());
    await app.go(site);
    return app;
  };
  assert.equal((await (await open()).find(registers)).text, "64");
  await first.page.close();
  assert.equal((await (await open()).find(registers)).text, "99");
});

scene("the single file teaches from disk, and remembers", { start: `${singleFile}#lesson=inside-an-sm&step=4` }, async (app) => {
  await app.type({ id: "lesson-guess" }, "5");
  await app.type({ id: "lesson-guess" }, "31");
  await app.find({ id: "lesson-verdict", text: /right/i });
  await app.reload();
  await app.click({ id: "lesson-next" });
  await app.type(threads, "96");
  await app.menu("View", "Theme", "Dark");
  await app.reload();
  assert.equal((await app.find(threads)).text, "96");
  await app.find({ id: "lesson-place", text: /Step 5 of/ });
  assert.equal(await app.isDark(), true);
  await app.page.goto("about:blank");
  await app.go(`${singleFile}#lesson=inside-an-sm`);
  await app.find({ id: "lesson-place", text: /Step 5 of/ });
});

scene("a build log comes by drop, by paste and by the picker", {}, async (app) => {
  const log = (name, count) =>
    `ptxas info : Compiling entry function '${name}' for 'sm_80'\nptxas info : Used ${count} registers\n`;
  const expectImport = async (count) => {
    await app.click({ id: "open", enabled: true });
    if ((await app.matching(/unsaved changes/)).length > 0) await app.click(/Discard|without Saving|Don't Save/);
    assert.equal((await app.find(registers)).text, `${count}`);
  };
  await app.drop({ "build.log": log("dropped", 41) });
  await expectImport(41);

  await app.page.evaluate((text) => navigator.clipboard.writeText(text), log("pasted", 42));
  await app.click(sharedSlider);
  await app.press("Control+v");
  await expectImport(42);

  const [picker] = await Promise.all([app.page.waitForFileChooser(), app.menu("File", "Open…")]);
  await picker.accept([join(root, "tests/data/format1/scenario.json")]);
  await app.find({ type: "warpfit::MainWindow", text: /^scenario\.json/ });
});

scene("what cannot work here is explained", { start: "#example=2&view=live" }, async (app) => {
  await app.click("Run on GPU");
  await app.find(/warpfit-cli probe scenario\.json --json/);
  await app.drop({ "gemm.cu": "__global__ void gemm() {}" });
  await app.find(/cannot run nvcc/);
  await app.press("Escape");
  await app.drop({ "measured.json": data("format1/measured.trace.json") });
  await app.find(/^Measured on/);
});

scene("figures, frames, reports, slides, sheets and sweeps download", { start: "#example=2&view=gpu" }, async (app) => {
  await app.menu("File", "Export", "This view as a figure…");
  assert.match(`${await saveAs(app, "view.svg")}`, /<svg[^]*gemm/);
  await app.menu("File", "Export", "Report…");
  assert.match(`${await saveAs(app, "report.html")}`, /data:image\/png/);
  await app.menu("File", "Export", "Playback as frames…");
  await app.type({ type: /SpinBox/, text: "60" }, "2");
  await app.press("Enter");
  assert.equal(`${(await app.downloaded("gpu-0002.png")).subarray(1, 4)}`, "PNG");

  await app.drop({ "sweep.json": data("format1/sweep.json") });
  await app.click({ id: "export-sweep", enabled: true });
  await app.menu("Rows as CSV…");
  assert.match(`${await saveAs(app, "rows.csv")}`, /blocks_per_sm/);

  await app.go(`${site}#lesson=limits`);
  await app.menu("Teach", "Export the lesson as slides…");
  const deck = await saveAs(app, "deck.pdf");
  assert.equal(deck.toString("latin1").match(/\/MediaBox/g).length, 7);
  // Slides must not take the page's shape.
  await app.page.setViewport({ width: 1600, height: 720 });
  await app.menu("Teach", "Export the lesson as slides…");
  assert.equal((await saveAs(app, "deck.pdf")).length, deck.length);
  await app.click({ id: "lesson-leave" });
  await app.menu("Teach", "Exercises…");
  await app.click("Save PDF…");
  assert.equal(`${(await saveAs(app, "sheet.pdf")).subarray(0, 4)}`, "%PDF");
});

scene("a copied link opens the same scenario, and a bad one is refused", {}, async (app) => {
  await app.type(registers, "128");
  const headline = await app.headline();
  await app.menu("Edit", "Copy link…");
  const link = (await app.find({ id: "link" })).text;
  await app.click("Copy");
  const other = await App.open(session, link);
  assert.equal(await other.headline(), headline);
  for (const [bad, words] of [
    [link.slice(0, -9), /damaged/],
    [`${site}#${linkTo({ note: " ".repeat(9e6) })}`, /at most/],
  ]) {
    await other.go(bad);
    await other.find(words);
    await other.press("Enter");
  }
  assert.equal(await other.headline(), headline);
  await other.close();
});

scene("a sweep's fields and the lesson in the editor survive a reload", { start: "#view=sweep" }, async (app) => {
  await app.type({ id: "sweep-regs" }, "77");
  await app.menu("Teach", "Add this as a step…");
  await app.reload();
  await app.find({ id: "sweep-regs", text: "77" });
  await app.find({ id: "editor-preview", enabled: true });
});

scene("embedded, it is one view with its sliders, and the course page scrolls", { start: "course.html" }, async (app) => {
  const { x, y, width, height } = await app.find({ type: "warpfit::Slide" });
  assert.deepEqual([x, y, width, height], [0, 0, 800, 432]);
  assert.equal(await app.page.evaluate(() => document.activeElement.tagName), "BODY");
  await app.page.mouse.click(400, 20);
  await app.press("Escape");
  const before = await app.headline();
  await app.page.mouse.click(390, 395);
  assert.notEqual(await app.headline(), before);
  await app.page.mouse.wheel({ deltaY: 200 });
  await until("the page to scroll", () => app.page.evaluate(() => scrollY > 0));
  assert.equal(await app.frame.evaluate(() => localStorage.length), 0);
});

scene("the browser keeps its own keys", {}, async (app) => {
  await app.click(sharedSlider);
  const taken = await app.page.evaluate(() => {
    const target = document.querySelector("#screen > *").shadowRoot.querySelector("canvas");
    const isTaken = (key, more) =>
      !target.dispatchEvent(new KeyboardEvent("keydown", { key, ...more, bubbles: true, cancelable: true, composed: true }));
    const control = [..."lrtwnfpdk12+-0z", "PageDown"].filter((key) => isTaken(key, { ctrlKey: true }));
    return [...control, ...["F5", "F11", "F12"].filter((key) => isTaken(key)), isTaken("ArrowLeft", { altKey: true })];
  });
  assert.deepEqual(taken, ["z", false]);
});

scene("it follows the page's size, zoom and theme, and clips no label", chromiumOnly, async (app) => {
  await app.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await until("the dark theme", () => app.isDark());
  for (const [width, height, deviceScaleFactor] of [[1024, 640, 1.25], [1920, 1000, 1]]) {
    await app.page.setViewport({ width, height, deviceScaleFactor });
    await app.find({ type: "warpfit::MainWindow", width, height });
    for (const view of ["sm", "gpu", "curves", "live", "warps", "host", "gpus", "sweep", "threads", "advice"]) {
      await app.go(`${site}#example=${{ live: 21, host: 45 }[view] ?? 2}&view=${view}`);
      await app.find({ id: `${view}-view` });
      assert.deepEqual((await app.matching({ clipped: true })).map(({ text }) => text), [], `${view} at ${width}`);
    }
  }
});

const small = (page) => page.setViewport({ width: 700, height: 400 });
scene("a small page scrolls, and clicks still land", { prepare: small }, async (app) => {
  await until("its least size", async () => (await app.find({ type: "warpfit::MainWindow" })).width > 900);
  await app.page.evaluate(() => scrollTo(150, 40));
  const { x, y } = await app.find({ type: "tab", text: "Curves" });
  const origin = await app.find({ type: "warpfit::MainWindow" });
  await app.page.mouse.click(x - origin.x - 150 + 9, y - origin.y - 40 + 9);
  await app.find({ id: "curves-view" });
});

const tablet = (page) => page.setViewport({ width: 1180, height: 820, deviceScaleFactor: 2, hasTouch: true });
scene("a finger drags a slider, and presents", { ...chromiumOnly, prepare: tablet }, async (app) => {
  const { touchscreen } = app.page;
  const { x, y, width } = await app.find(sharedSlider);
  await touchscreen.touchStart(x + 0.3 * width, y + 10);
  for (const share of [0.25, 0.2, 0.15]) await touchscreen.touchMove(x + share * width, y + 10);
  await touchscreen.touchEnd();
  assert.match(await app.headline(), /^4 blocks per SM/);

  const tap = async (wanted) => {
    const widget = await app.find(wanted);
    await touchscreen.tap(widget.x + widget.width / 2, widget.y + Math.min(widget.height / 2, 20));
    await app.settle();
  };
  for (const text of ["Teach", "Present"]) await tap({ type: "QAction", text });
  await tap({ type: "warpfit::Slide" });
  await tap({ name: "End the presentation" });
  await until("the slide to go", async () => (await app.matching({ type: "warpfit::Slide" })).length === 0);
});

const older = (page) => page.evaluateOnNewDocument(() => delete WebAssembly.promising && delete WebAssembly.Suspending);
scene("a browser that cannot switch stacks runs each job whole", { start: "#example=2", prepare: older }, async (app) => {
  assert.equal(await app.page.evaluate(() => "promising" in WebAssembly), false);
  await app.type(registers, "128");
  assert.match(await app.headline(), /2 blocks/);
  await app.menu("File", "Export", "Report…");
  assert.match(`${await saveAs(app, "report.html")}`, /data:image\/png/);
});

scene("the page answers while a long run is under way, which an edit then replaces", {}, async (app) => {
  const kernel = (stream) => ({ grid: 4e6, threads: 64, stream, block_us: [7, 11 + stream, 13, 29, 31] });
  const slow = linkTo({ gpu: "h100-sxm", kernels: [0, 1, 2].map(kernel) });
  // Each turn of this loop is a task of the page's, so without slices it would see the run only before it starts.
  const turnsWhileBusy = await app.page.evaluate(async (link) => {
    const turn = () => new Promise((done) => setTimeout(done, 20));
    location.hash = link;
    while (!window.warpfit.isBusy()) await turn();
    let turns = 0;
    for (; turns < 20 && window.warpfit.isBusy(); ++turns) await turn();
    location.hash = "example=1";
    return turns;
  }, slow);
  assert.equal(turnsWhileBusy, 20);
  assert.match(await app.headline(), /^3 blocks per SM/);
});

const fontsFetched = (app) => app.requests.filter((url) => url.includes("/font-")).length;
const hasGlyphs = (app, letters) => app.page.evaluate((text) => page.askProgram("hasGlyphs", text), letters);
const chineseBrowser = (page) =>
  page.evaluateOnNewDocument(() => Object.defineProperty(navigator, "languages", { get: () => ["zh-CN", "zh"] }));

scene("it follows a Chinese browser, with no more glyphs than its own words need", { prepare: chineseBrowser }, async (app) => {
  assert.match(await app.headline(), /3 个线程块/);
  assert.equal(await app.page.evaluate(() => document.documentElement.lang), "zh-CN");
  assert.equal(await hasGlyphs(app, (await app.headline()).replace(/[\n -~]/g, "")), true);
  assert.deepEqual(await app.matching({ clipped: true }), []);
  assert.equal(fontsFetched(app), 1);
});

scene("the menu changes the language, and keeps unsaved work", {}, async (app) => {
  await app.type(registers, "128");
  await app.menu("Help", "Language");
  const { x, y } = await app.find("简体中文");
  await Promise.all([app.page.waitForNavigation().then(() => until("the new page", () => app.matching("文件").catch(() => []).then((found) => found[0]))), app.page.mouse.click(x + 20, y + 8)]);
  assert.match(await app.headline(), /2 个线程块/);
});

const named = (name) => ({ gpu: "a100", kernels: [{ name, threads: 256 }] });

scene("a name brings the glyphs that it needs", { start: `#${linkTo(named("熊猫"))}` }, async (app) => {
  await until("the common characters", () => hasGlyphs(app, "熊猫"));
  assert.equal(await hasGlyphs(app, "喆"), false);
  assert.equal(fontsFetched(app), 2);
  await app.drop({ "计划.json": JSON.stringify(named("喆")) });
  await app.find({ type: "warpfit::MainWindow", text: /^计划\.json/ });
  assert.equal(await hasGlyphs(app, "熊猫喆"), true);
});

scene("text on screen keeps its letters when a larger font arrives", { start: "?language=zh_CN#example=2&view=gpu" }, async (app) => {
  const { x, y, width, height } = await app.find({ id: "kernel-status" });
  const picture = async () => (await app.settle(), app.page.screenshot({ clip: { x, y, width, height }, encoding: "base64" }));
  const before = await picture();
  await app.page.evaluate(() => loadGlyphsFor("喆", page));
  assert.equal(fontsFetched(app), 3);
  assert.ok((await picture()) === before);
});

scene("a Chinese title is typed with an input method", { start: "?language=zh_CN", ...chromiumOnly }, async (app) => {
  await app.menu("教学", /^习题/);
  await app.click({ type: "QLineEdit", name: "标题" });
  const keyboard = await app.page.createCDPSession();
  await keyboard.send("Input.imeSetComposition", { text: "xiong'mao", selectionStart: 9, selectionEnd: 9 });
  await keyboard.send("Input.insertText", { text: "熊猫" });
  await app.find({ type: "QLineEdit", text: "熊猫" });
  await until("the common characters", () => hasGlyphs(app, "熊猫"));
});

scene("a class's sheets are drawn with the students' names", { start: "?language=zh_CN" }, async (app) => {
  await app.menu("教学", /^习题/);
  const list = join(session.downloads, "名单.csv");
  writeFileSync(list, "学号,姓名\n01,熊猫\n02,陶喆\n");
  const [picker] = await Promise.all([app.page.waitForFileChooser(), app.click("打开学生名单…")]);
  await picker.accept([list]);
  await app.find({ id: "class-list", text: /2/ });
  await app.click("保存 PDF…");
  const words = execFileSync("pdftotext", ["-", "-"], { input: await saveAs(app, "习题.pdf"), encoding: "utf8" });
  assert.match(words, /熊猫[^]*线程块[^]*陶喆/);
});

scene("the single file speaks Chinese", { start: `${singleFile}?language=zh_CN#lesson=limits` }, async (app) => {
  await app.find({ id: "lesson-place", text: /四/ });
  assert.equal(await hasGlyphs(app, "熊猫"), true);
});
