#pragma once

namespace warpfit {

class MainWindow;

// A whole Chinese font is a quarter of the program's size. The page has it in three sizes, and fetches a larger one
// only for text that needs it; see resources/web/fonts.js.

/// Uses the size that the page has now, and each one that it fetches later.
void takeFontsFromPage();
/// The page looks at files, and at what is pasted or typed. This shows it what comes out of a link or a spare copy.
void askForMissingGlyphs(MainWindow& window);

} // namespace warpfit
