#pragma once

#include "app/gui/exercises/sheet_files.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QTextBrowser;

namespace warpfit {

class BackgroundRunner;

/// Shows the sheet, and saves it for everyone, for a whole class or for one student.
class SheetPage : public QWidget {
    Q_OBJECT

public:
    explicit SheetPage(QWidget* parent = nullptr);

    /// The class list may be null.
    void setRecipe(SheetRecipe recipe, std::shared_ptr<const Roster> roster);
    SheetOrder order() const;

signals:
    void titleChanged();

private:
    /// The first choices of whom to save for. The students follow.
    enum Whom : std::uint8_t { AllInOne, FileEach, FirstStudent };

    void listStudents();
    void remake();
    void save(SheetFormat format);
    void enableSaving();
    /// So that the key's file cannot be taken for the one to hand out.
    QString proposedName(const SheetOrder& order) const;

    SheetRecipe m_recipe;
    std::shared_ptr<const Roster> m_roster;
    bool m_hasSheet = true; ///< Until a preview fails, so that saving need not wait for one
    QLineEdit* m_title;
    QComboBox* m_part;
    QComboBox* m_whom;
    QLabel* m_state;
    QTextBrowser* m_preview;
    std::vector<QPushButton*> m_saveButtons;
    BackgroundRunner* m_previewer;
    BackgroundRunner* m_exporter;
};

} // namespace warpfit
