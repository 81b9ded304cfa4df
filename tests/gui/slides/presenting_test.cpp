#include "tests/gui/slides/slide_test.h"

#include "app/desktop/desktop_program.h"
#include "app/gui/lessons/lesson_progress.h"
#include "widgets/common/window_language.h"

#include <QApplication>
#include <QLabel>

namespace warpfit::test {
namespace {

using Presenting = SlideTest;

TEST_F(Presenting, TheKeysGoThroughALessonAndAnAnswerWaitsForOne)
{
    startOwnLesson(1);
    press("F5");
    EXPECT_TRUE(window.isFullScreen());
    EXPECT_EQ(slide().geometry(), window.rect());
    EXPECT_EQ(words().title, "Registers");
    EXPECT_EQ(words().point, "4 blocks fit.");
    EXPECT_EQ(words().code, "scale<<<n, 256>>>(x);");
    EXPECT_THAT(words().source, Says("A <b>deck</b>"));

    dragOnSlide("regs", 128);
    EXPECT_EQ(window.workspace().kernel().regs, 128);
    press("Right");
    EXPECT_EQ(words().title, "What happens?") << "the slider must not take the key";
    EXPECT_EQ(words().question.value().choices, QStringList({"The same", "Fewer fit"}));
    EXPECT_THAT(slide().projections(), testing::IsEmpty());
    press("H");
    EXPECT_THAT(words().detail, Says("Count registers."));

    QKeyEvent held(QEvent::KeyPress, Qt::Key_Right, {}, {}, true);
    QApplication::sendEvent(&slide(), &held);
    EXPECT_TRUE(player().isAsking());
    press("Space");
    EXPECT_EQ(words().result.value, "Answer: Fewer fit");
    EXPECT_EQ(words().point, "SECRET takeaway");

    press("PgDown");
    EXPECT_EQ(words().point, "Reach 4 blocks.") << "a step with no takeaway shows its text";
    EXPECT_EQ(words().result.tone, SlideResult::Tone::Open);
    press("-");
    EXPECT_LT(window.workspace().kernel().regs, 128);
    press("Down");
    EXPECT_EQ(words().result.tone, SlideResult::Tone::Good);
    EXPECT_EQ(words().point, "Well done.");
    press("Right");
    EXPECT_EQ(words().place, "3 / 3") << "a click past the end stays on the last slide";
    press("PgUp");
    EXPECT_EQ(words().place, "2 / 3");
    press("Left");
    EXPECT_EQ(words().place, "1 / 3");
}

TEST_F(Presenting, TheUsersScenarioHasSlidesAndLeavingRestoresTheWindow)
{
    load(R"({"name": "My <i>plan</i>", "note": "Ask Ana & Bo.", "gpu": "a100", "view": "gpu",
             "kernels": [{"threads": 256, "regs": 64, "grid": 500}]})");
    const auto places = [this] {
        std::map<QWidget*, QRect> all{{&window, window.geometry()}};
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (widget->isVisible())
                all[widget] = widget->geometry();
        }
        return all;
    };
    const auto before = places();
    const QImage looked = window.grab().toImage();
    const QWidget* focus = window.focusWidget();

    press("F5");
    EXPECT_EQ(words().title, "My <i>plan</i>");
    EXPECT_EQ(words().point, headline().section(u'\n', 0, 0));
    EXPECT_THAT(words().detail, Says("Ask Ana & Bo."));
    EXPECT_EQ(window.currentViewName(), "gpu");
    press("Home");
    QStringList views;
    for (int turn = 0; turn < 6; ++turn) {
        views << window.currentViewName();
        press("Right");
    }
    EXPECT_EQ(views, QStringList({"sm", "sm", "gpu", "gpu", "curves", "curves"}));

    press("Esc");
    EXPECT_FALSE(window.isFullScreen());
    EXPECT_EQ(window.currentViewName(), "gpu");
    EXPECT_EQ(window.focusWidget(), focus);
    const auto after = places();
    EXPECT_EQ(after.size(), before.size());
    for (const auto& [widget, place] : after) {
        EXPECT_TRUE(before.contains(widget) && before.at(widget) == place)
            << widget->metaObject()->className() << " is at " << QDebug::toString(place).toStdString();
    }
    EXPECT_TRUE(window.grab().toImage() == looked);
}

TEST_F(Presenting, ADragOnTheUsersSlideIsOneEdit)
{
    load(R"({"gpu": "a100", "view": "curves", "kernels": [{"threads": 256, "regs": 64, "grid": 500}]})");
    press("F5");
    dragOnSlide("regs", 128);
    EXPECT_EQ(window.workspace().kernel().regs, 128);
    EXPECT_THAT(words().point + words().detail, Says("2 blocks"));
    press("Left");
    EXPECT_THAT(words().detail, Says(find<QLabel>("unused-keys").text())) << "the times did not follow the edit";
    press("Ctrl+Z");
    EXPECT_FALSE(window.workspace().document().isModified());
}

TEST_F(Presenting, ASlideIsTheSameOnEveryScreen)
{
    startOwnLesson(1);
    presenter().begin(Presenter::Screen::AsItIs);
    settle();
    const std::vector<Projection> small = slide().projections();
    const SlideLayout layout = slide().pageLayout();
    window.resize(3840, 2160);
    settle();
    EXPECT_EQ(slide().scale(), 3);
    EXPECT_EQ(slide().pageLayout().point.rect, layout.point.rect);
    ASSERT_EQ(slide().projections().size(), small.size());
    for (std::size_t index = 0; index < small.size(); ++index)
        EXPECT_EQ(slide().projections()[index].place, small[index].place);
}

TEST_F(Presenting, ASlideAtRestIsNotDrawnAgain)
{
    struct PaintCounter : QObject {
        bool eventFilter(QObject* /*watched*/, QEvent* event) override
        {
            count += event->type() == QEvent::Paint ? 1 : 0;
            return false;
        }
        int count = 0;
    } paints;
    press("F5");
    slide().installEventFilter(&paints);
    for (int turn = 0; turn < 5; ++turn) {
        for (int round = 0; round < 5; ++round)
            settle();
        paints.count = 0;
        for (int round = 0; round < 5; ++round)
            QApplication::processEvents();
        EXPECT_EQ(paints.count, 0) << words().place.toStdString();
        press("Right");
        EXPECT_TRUE(turn == 4 || paints.count > 0);
    }
}

TEST_F(Presenting, AClassStartsAtTheFirstStepUnlessOneIsNamed)
{
    const QString recovery = QString::fromStdString(folder.path("unsaved"));
    const auto stepWith = [&](const QStringList& flags) {
        LessonProgress{2}.save("limits");
        EXPECT_TRUE(startWindow(window, QStringList{"warpfit", "--lesson", "limits"} + flags, recovery));
        return player().index() + 1;
    };
    EXPECT_EQ(stepWith({}), 3);
    EXPECT_EQ(stepWith({"--present"}), 1);
    EXPECT_TRUE(presenter().isPresenting());
    EXPECT_EQ(stepWith({"--present", "--step", "4"}), 4);
}

TEST_F(Presenting, AVeryLongNoteIsCutAndLeavesThePictureItsRoom)
{
    std::string note;
    for (int word = 0; word < 500; ++word)
        note += "word ";
    load(R"({"gpu": "a100", "kernels": [{"threads": 256}], "name": ")" + std::string(150, 'W') + R"(", "note": ")" +
         note + "\"}");
    presenter().begin(Presenter::Screen::AsItIs);
    settle();
    EXPECT_TRUE(slide().pageLayout().title.isCut);
    EXPECT_TRUE(slide().pageLayout().detail.isCut);
    EXPECT_GT(slide().pageLayout().picture.height(), 300);
}

using LessonAndLanguage = std::tuple<int, std::string>;

/// A base of its own, since the language must be there before the window is made.
class WithSlideLanguage : public testing::WithParamInterface<LessonAndLanguage> {
protected:
    WithSlideLanguage() { useLanguage(Language::named(std::get<1>(GetParam())).value()); }
    ~WithSlideLanguage() override { useLanguage({}); }
};

std::vector<std::string> slideLanguageCodes()
{
    std::vector<std::string> codes;
    for (const LanguageName& language : shippedLanguages())
        codes.push_back(language.code);
    return codes;
}

class CourseAsSlides : public WithSlideLanguage, public SlideTest {
protected:
    void expectAWholeSlide()
    {
        const SlideLayout& layout = slide().pageLayout();
        for (const FittedText* text : {&layout.title, &layout.point, &layout.detail, &layout.code.text,
                                       &layout.result.text, &layout.resultLabel, &layout.help, &layout.place})
            EXPECT_FALSE(text->isCut) << text->words.toStdString();
        for (const SlideCard& given : layout.given)
            EXPECT_FALSE(given.text.isCut) << given.text.words.toStdString();
        for (const SlideCard& choice : layout.choices)
            EXPECT_GE(choice.text.font.pixelSize(), 22) << choice.text.words.toStdString();
        if (player().isAsking())
            return;
        EXPECT_GT(slide().projections().size(), layout.knobs.size()) << "no picture";
        for (const Projection& projection : slide().projections())
            EXPECT_TRUE(QRectF(55, 30, 1170, 642).contains(projection.place)) << "in the margin";
        for (const FieldName& field : player().staged().controls) {
            if (field.key != "host" && field.key != "work") {
                EXPECT_NO_THROW(find<SlideKnob>(QString::fromStdString("slide-" + field.key))) << field.key;
            }
        }
    }
};

TEST_P(CourseAsSlides, EveryStepFits)
{
    const Lesson& lesson = courseLessons()[std::get<0>(GetParam())];
    player().start(lesson, {});
    ASSERT_TRUE(player().isActive());
    presenter().begin(Presenter::Screen::AsItIs);
    settle();
    for (int number = 1; number <= countOf(lesson.steps); ++number) {
        SCOPED_TRACE(lesson.id + ", step " + std::to_string(number));
        ASSERT_EQ(player().index() + 1, number);
        expectAWholeSlide();
        if (player().isAsking() || player().staged().solution) {
            press("Right");
            expectAWholeSlide();
        }
        press("Right");
    }
}

INSTANTIATE_TEST_SUITE_P(Lesson, CourseAsSlides,
                         testing::Combine(testing::Range(0, countOf(courseLessons())),
                                          testing::ValuesIn(slideLanguageCodes())));

} // namespace
} // namespace warpfit::test
