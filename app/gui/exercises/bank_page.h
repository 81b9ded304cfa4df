#pragma once

#include "model/courseware/course_platform.h"
#include "model/exercises/sheet.h"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;
class QSpinBox;

namespace warpfit {

class BackgroundRunner;

/// Saves the recipe's exercises, in variants, for Moodle or Canvas.
class BankPage : public QWidget {
    Q_OBJECT

public:
    explicit BankPage(QWidget* parent = nullptr);

    void setRecipe(SheetRecipe recipe);
    void setTitle(std::string title) { m_title = std::move(title); }

private:
    void save(CoursePlatform platform);
    void enableSaving();

    SheetRecipe m_recipe;
    std::string m_title;
    QSpinBox* m_variants;
    QPlainTextEdit* m_steps;
    std::vector<QPushButton*> m_saveButtons;
    BackgroundRunner* m_exporter;
};

} // namespace warpfit
