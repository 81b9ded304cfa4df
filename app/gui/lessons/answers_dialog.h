#pragma once

#include "model/lessons/lesson_answers.h"

#include <QDialog>

class QLineEdit;

namespace warpfit {

/// Asks for the student's name and id, and saves what they have answered in all lessons as a file to hand in.
class LessonAnswersDialog : public QDialog {
    Q_OBJECT

public:
    /// Says so instead where nothing has been answered yet.
    static void offer(QWidget& window, const QString& folder);

private:
    LessonAnswersDialog(QWidget& window, std::vector<LessonRecord> records, QString folder);
    void save();

    std::vector<LessonRecord> m_records;
    QString m_folder;
    QLineEdit* m_name;
    QLineEdit* m_id;
};

} // namespace warpfit
