#include "app/gui/lessons/lesson_picker.h"

#include "app/gui/dialogs/messages.h"
#include "app/gui/document/background_runner.h"
#include "app/gui/lessons/lesson_progress.h"
#include "app/gui/lessons/lesson_thumbnail.h"
#include "model/base/pause.h"
#include "model/lessons/course.h"
#include "model/lessons/course_words.h"
#include "widgets/common/strings.h"
#include "widgets/course/lesson_cards.h"

#include <QDialogButtonBox>
#include <QPushButton>
#include <QScreen>
#include <QVBoxLayout>

namespace warpfit {
namespace {

bool isLessonBegun(const Lesson& lesson)
{
    const LessonProgress progress = LessonProgress::load(toQString(lesson.id), countOf(lesson.steps));
    return progress.lastStep > 0 && progress.doneSteps.size() < lesson.steps.size();
}

} // namespace

LessonPicker::LessonPicker(QWidget* parent) : QDialog(parent), m_cards(new LessonCards)
{
    setWindowTitle(tr("Lessons"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* open = buttons->addButton(tr("Start"), QDialogButtonBox::AcceptRole);
    QPushButton* again = buttons->addButton(tr("Start again from step 1"), QDialogButtonBox::ActionRole);
    QPushButton* forget = buttons->addButton(tr("Forget my progress"), QDialogButtonBox::ResetRole);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_cards, 1);
    layout->addWidget(buttons);
    open->setDefault(true);
    const int em = fontMetrics().height();
    resize(QSize(68 * em, 40 * em).boundedTo(screen()->availableSize().expandedTo(parent->size()) * 0.94));

    connect(m_cards, &QListWidget::currentRowChanged, this, [=, this] {
        const bool begun = isLessonBegun(courseLessons()[chosenLesson()]);
        open->setText((begun ? tr("Continue lesson %1") : tr("Start lesson %1")).arg(chosenLesson() + 1));
        again->setVisible(begun);
    });
    connect(m_cards, &QListWidget::itemActivated, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(again, &QPushButton::clicked, this, [this] {
        m_fromTheStart = true;
        accept();
    });
    connect(forget, &QPushButton::clicked, this, [this] {
        const auto forgetAll = [this] {
            LessonProgress::forgetAll();
            showProgress();
        };
        askWhich(this, tr("Do you want to forget your progress and your answers in every lesson?"),
                 {{QMessageBox::No}, {QMessageBox::Yes, {}, forgetAll}});
    });
    showProgress();
    drawPictures();
}

int LessonPicker::chosenLesson() const
{
    return std::max(0, m_cards->currentRow());
}

void LessonPicker::showProgress()
{
    std::vector<LessonCard> cards = m_cards->cards();
    cards.resize(courseLessons().size());
    for (int number = 0; const Lesson& lesson : courseLessons()) {
        LessonCard& card = cards[number++];
        card.title =
            toQString(Text::meaning("a numbered exercise", "{}. {}", number, lessonTitle(lesson, windowLanguage())));
        card.summary = toQString(lessonSummary(lesson, windowLanguage()));
        card.steps = countOf(lesson.steps);
        card.doneSteps = countOf(LessonProgress::load(toQString(lesson.id), card.steps).doneSteps);
        card.minutes = lesson.minutes;
    }
    const auto firstOpen =
        std::ranges::find_if(cards, [](const LessonCard& card) { return card.doneSteps < card.steps; });
    const int row = firstOpen == cards.end() ? 0 : static_cast<int>(firstOpen - cards.begin());
    m_cards->setCards(std::move(cards));
    m_cards->setCurrentRow(-1);
    m_cards->setCurrentRow(row);
}

void LessonPicker::drawPictures()
{
    (new BackgroundRunner(this))
        ->run(
            [](const std::stop_token& stop) {
                std::vector<Thumbnail> pictures;
                for (const Lesson& lesson : courseLessons())
                    pictures.push_back(mustStop(stop) ? Thumbnail() : thumbnailOf(lesson, stop));
                return pictures;
            },
            [this](const std::vector<Thumbnail>& pictures) {
                std::vector<LessonCard> cards = m_cards->cards();
                for (std::size_t index = 0; index < cards.size(); ++index)
                    cards[index].picture = pictures[index];
                m_cards->setCards(std::move(cards));
            });
}

} // namespace warpfit
