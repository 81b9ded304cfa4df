// The page's own few sentences. make_site.py puts their translations into `pageWords`, by language.

const askedLanguage = new URLSearchParams(location.search).get("language") ?? "";
let pageLanguage = "en";

function tr(english) {
  return pageWords[pageLanguage]?.[english] ?? english;
}

function filledIn(pattern, argument) {
  return pattern.replace("%1", () => argument);
}

const says = {
  tooLarge: (what) => filledIn(tr("%1 is over the web version's limit of 1 GiB. Use the desktop app."), what),
  unreadable: () => tr("The browser cannot read that. If it is a folder, open the files inside it."),
  noClipboard: () => tr("The browser does not let this page read the clipboard. Press Ctrl+V instead."),
  loading: () => tr("Loading… Your files stay on this computer."),
  starting: () => tr("Starting…"),
  stopped: () => tr("Warpfit has stopped, perhaps for lack of memory. Reload the page to get your work back."),
  cannotStart: (what) => filledIn(tr("Warpfit cannot start. It needs a browser from 2023 or later, with WebAssembly switched on. (%1)"), what),
  needsServer: () => tr("This file needs a web server. From a disk, open warpfit.html instead."),
  notSent: (what) => filledIn(tr("The server did not send %1. Reload the page to try again."), what),
};

function setLanguage(code) {
  pageLanguage = code;
  document.documentElement.lang = code.replace("_", "-");
  const words = {
    purpose: tr("See how CUDA thread blocks fit into a GPU."),
    "show-licence": tr("Licence and source code"),
    "open-whole": tr("Open in Warpfit"),
    "close-licence": tr("Close"),
    terms: tr("Warpfit is free software under the GNU General Public License, version 3 or later. It comes with no warranty."),
    "source-here": tr("Its source code is here:"),
    "source-beside": tr("Its source code was made with this file. Ask whoever gave you the file for:"),
  };
  for (const [id, text] of Object.entries(words)) document.getElementById(id)?.replaceChildren(text);
}

/** Only for the moments until the program starts, which then says which language it has chosen. */
function guessLanguage() {
  for (const wanted of [askedLanguage, ...navigator.languages]) {
    const base = wanted.split(/[-_]/)[0];
    const found = ["en", ...Object.keys(pageWords)].find((code) => code.split("_")[0] === base);
    if (found) return found;
  }
  return "en";
}

/** The address keeps the choice too, since a browser may refuse storage. */
function reloadInLanguage(code) {
  const address = new URL(location.href);
  if (code) address.searchParams.set("language", code);
  else address.searchParams.delete("language");
  history.replaceState(null, "", address);
  // The program is still in the middle of the menu's click, and will be asked for its state.
  setTimeout(() => location.reload());
}
