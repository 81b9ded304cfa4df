#pragma once

#include "tests/gui/support/window_test.h"
#include "widgets/common/window_language.h"

namespace warpfit::test {

/// A base to put before WindowTest, whose window is made with the fixture.
struct InLanguage {
    explicit InLanguage(const Language& language) { useLanguage(language); }
    ~InLanguage() { useLanguage({}); }
    InLanguage(const InLanguage&) = delete;
    InLanguage& operator=(const InLanguage&) = delete;
};

/// Walks through what the window can show, and calls inspect() at each stop. With WARPFIT_TOUR_PICTURES set to a
/// folder, it saves a picture of each stop there.
class WindowTour : private InLanguage, public WindowTest {
protected:
    explicit WindowTour(const Language& language) : InLanguage(language) {}

    /// `shown` is the window or a dialog.
    virtual void inspect(QWidget& shown, const QString& stop) = 0;

    /// Each example as it opens, and some of each kind in every view.
    void tourViews();
    /// Each step before and after its answer; as slides, or in the window.
    void tourLessons(bool asSlides);
    /// What each menu entry opens, with all its tabs, and each entry of the glossary.
    void tourDialogs();

    /// Names, which are not translated.
    std::string usersText();

private:
    void stopAt(QWidget& shown, const QString& stop);
    void tourDialog(QWidget& dialog, const QString& stop);
};

} // namespace warpfit::test
