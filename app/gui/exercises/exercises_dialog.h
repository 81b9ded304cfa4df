#pragma once

#include "model/exercises/sheet.h"

#include <QDialog>

namespace warpfit {

class MainWindow;

/// A sheet's recipe, over a page that shows and saves the sheet and one that marks a class against it.
class ExercisesDialog : public QDialog {
    Q_OBJECT

public:
    explicit ExercisesDialog(MainWindow& window);
};

void addExercises(MainWindow& window);

} // namespace warpfit
