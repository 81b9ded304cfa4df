#pragma once

#include "model/exercises/sheet.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace warpfit {

class BackgroundRunner;
class GpuChooser;
class KindChooser;

/// All that decides the sheets, and so must be the same for marking: the recipe and the class list.
class RecipePanel : public QWidget {
    Q_OBJECT

public:
    /// It starts with a random seed, so that a student's copy of the program does not show the class's key.
    explicit RecipePanel(std::function<Gpu()> scenarioGpu, QWidget* parent = nullptr);

    SheetRecipe recipe() const;
    /// Null where everyone gets the same sheet.
    const std::shared_ptr<const Roster>& roster() const { return m_roster; }

signals:
    void changed();

private:
    QLayout* buildGpuRow();
    QLayout* buildRosterRow();
    void useScenarioGpu();
    void openRoster(const QString& path);
    void setRoster(std::shared_ptr<const Roster> roster, const QString& fileName);

    std::function<Gpu()> m_scenarioGpu;
    std::shared_ptr<const Roster> m_roster;
    QSpinBox* m_seed;
    QSpinBox* m_count;
    KindChooser* m_kinds;
    GpuChooser* m_gpus;
    QCheckBox* m_textbook;
    QLabel* m_rosterState;
    QPushButton* m_removeRoster = nullptr;
    BackgroundRunner* m_reader;
};

} // namespace warpfit
