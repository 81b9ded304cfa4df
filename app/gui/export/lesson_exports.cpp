#include "app/gui/export/lesson_exports.h"

#include "app/gui/document/saving.h"
#include "app/gui/lessons/lesson_player.h"
#include "app/gui/lessons/presenter.h"
#include "app/gui/window/main_window.h"
#include "model/lessons/course_words.h"
#include "widgets/common/strings.h"
#include "widgets/slides/slide.h"

#include <QBuffer>
#include <QPdfWriter>

namespace warpfit {
namespace {

LessonPlayer& playerIn(MainWindow& window)
{
    return *window.findChild<LessonPlayer*>();
}

Presenter& presenterIn(MainWindow& window)
{
    return *window.findChild<Presenter*>();
}

/// Slides in, a PDF's bytes out.
class DeckWriter {
public:
    DeckWriter(const QString& title, int dotsPerInch) : m_pdf(&m_buffer)
    {
        m_buffer.open(QIODevice::WriteOnly);
        m_pdf.setCreator(QStringLiteral("Warpfit"));
        m_pdf.setTitle(title);
        m_pdf.setResolution(dotsPerInch);
        // The usual wide slide, 13⅓ by 7½ inches.
        m_pdf.setPageSize(QPageSize(QSizeF(960, 540), QPageSize::Point, {}, QPageSize::ExactMatch));
        m_pdf.setPageMargins({});
    }

    void add(const Slide& slide)
    {
        if (m_painter.isActive())
            m_pdf.newPage();
        else
            m_painter.begin(&m_pdf);
        const double scale = 1.0 * m_pdf.height() / slide.height();
        m_painter.setTransform(QTransform::fromScale(scale, scale));
        slide.drawOn(m_painter);
    }

    std::string finish()
    {
        m_painter.end();
        return m_buffer.data().toStdString();
    }

private:
    QBuffer m_buffer;
    QPdfWriter m_pdf;
    QPainter m_painter;
};

void addPage(DeckWriter& deck, MainWindow& workshop)
{
    // A drawing that takes its size on the slide may have more work to do.
    workshop.settle();
    presenterIn(workshop).slide();
    workshop.settle();
    deck.add(*presenterIn(workshop).slide());
}

} // namespace

std::optional<Lesson> lessonBeingPlayed(MainWindow& window)
{
    const LessonPlayer& player = playerIn(window);
    if (!player.isActive())
        return {};
    Lesson lesson = player.lesson();
    const LessonStep& shown = player.staged().step;
    for (int index = 0; index < countOf(lesson.steps) && !shown.pinned; ++index) {
        if (const Result<StagedStep> staged = stageStep(player.lesson(), index, shown.scenario.gpu))
            lesson.steps[index].scenario.gpu = staged->step.scenario.gpu;
    }
    return lesson;
}

ExportSteps deckSteps(MainWindow& workshop, const Lesson& lesson, DeckAnswers answers, const QString& path)
{
    workshop.setMinimumSize(1, 1);
    workshop.resize(slidePageSize);
    // In a browser, show() would give it the page's size.
    workshop.showNormal();
    const auto deck =
        std::make_shared<DeckWriter>(toQString(lessonTitle(lesson, windowLanguage())), workshop.logicalDpiX());
    const auto take = [&workshop, deck, lesson, answers, path](int index) -> Result<void> {
        LessonPlayer& player = playerIn(workshop);
        player.start(lesson, {}, index);
        if (!player.isActive())
            return failure({path.toStdString(), Text("Step {} of the lesson could not be shown.", index + 1)});
        presenterIn(workshop).begin(Presenter::Screen::AsItIs);
        addPage(*deck, workshop);
        if (answers == DeckAnswers::Shown && (player.isAsking() || player.staged().solution)) {
            player.reveal();
            player.solve();
            addPage(*deck, workshop);
        }
        return index + 1 < countOf(lesson.steps) ? Result<void>() : saveAtomically(path, deck->finish());
    };
    return {countOf(lesson.steps), take};
}

std::optional<Report> openQuestionReport(MainWindow& window)
{
    const LessonPlayer& player = playerIn(window);
    if (!player.isAsking())
        return {};
    const StagedStep& staged = player.staged();
    if (!staged.question)
        return {};
    const Text question = Text::verbatim(staged.question->question);
    Report report{question, {ReportHeading{1, question}, ReportParagraph{Text::verbatim(staged.step.text)}}};
    for (const std::string& line : staged.question->given)
        report.parts.emplace_back(ReportParagraph{Text::verbatim(line)});
    if (!staged.step.code.empty()) {
        std::vector<Text> lines;
        for (const QString& line : toQString(staged.step.code).split(u'\n'))
            lines.push_back(Text::verbatim(line.toStdString()));
        report.parts.emplace_back(ReportTable{{Text("CUDA code")}, {ReportRow{{lines}}}});
    }
    for (int number = 0; const std::string& choice : staged.question->choices)
        report.parts.emplace_back(ReportParagraph{Text("Choice {}: {}", ++number, choice), true});
    return report;
}

QuestionAsSlide::QuestionAsSlide(MainWindow& window)
{
    if (playerIn(window).isAsking() && !presenterIn(window).isPresenting()) {
        m_begun = &presenterIn(window);
        m_begun->begin(Presenter::Screen::AsItIs);
    }
}

QuestionAsSlide::~QuestionAsSlide()
{
    if (m_begun != nullptr)
        m_begun->end();
}

} // namespace warpfit
