#pragma once

#include "model/exercises/sheet.h"

#include <QDialog>

namespace warpfit {

class MainWindow;

/// A sheet's recipe, over pages that save the sheet, mark a class against it, and export it to course platforms.
class ExercisesDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExercisesDialog(MainWindow& window);
};

void addExercises(MainWindow& window);

} // namespace warpfit
