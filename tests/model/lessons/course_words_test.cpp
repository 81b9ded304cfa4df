#include "model/lessons/course_words.h"

#include "model/lessons/course.h"
#include "model/lessons/lesson_json.h"
#include "model/lessons/staging.h"
#include "model/lessons/wording.h"
#include "model/scenario/examples.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace warpfit::test {
namespace {

/// With three plural forms: for 1, for 2 to 4, and for the rest.
Language sampleCourseLanguage()
{
    return Language::read(R"po(msgid ""
msgstr "Language: xx\nPlural-Forms: nplurals=3; plural=n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2;\n"

msgctxt "lesson"
msgid "The four limits"
msgstr "四种限制"

msgctxt "lesson"
msgid "How many blocks fit on one SM?"
msgstr "一个 SM 能容纳几个线程块？"

msgctxt "lesson"
msgid "in the kernel"
msgstr "在核函数中"

msgctxt "lesson"
msgid "Only whole blocks fit on an SM, so you must round down."
msgstr "要向下取整。"

msgid "shared memory"
msgstr "共享内存"

msgid "{} The driver adds {} to each block."
msgstr "{} 驱动为每个线程块预留 {}。"
)po")
        .value();
}

TEST(CourseWords, AShippedStepIsLookedUpAndKeepsItsLogic)
{
    const Lesson lesson = findCourseLesson("limits").value();
    const Language language = sampleCourseLanguage();
    EXPECT_EQ(lessonTitle(lesson, language), "四种限制");
    const StagedStep staged = stageStep(lesson, 4, {}, language).value();
    const StagedQuestion question = staged.question.value();
    EXPECT_EQ(question.question, "一个 SM 能容纳几个线程块？");
    EXPECT_EQ(question.number, 4);
    EXPECT_EQ(hintForGuess(staged, 5), "要向下取整。");
    EXPECT_THAT(question.given.at(0), testing::EndsWith("驱动为每个线程块预留 1 KiB。"));
    EXPECT_EQ(staged.step.code,
              "extern __shared__ float tile[];  // 在核函数中\ntiled<<<blocks, 128, 36 * 1024>>>(data);");
    EXPECT_EQ(staged.step.title, "Shared memory") << "what has no translation stays";
    EXPECT_THAT(stageStep(lesson, 0, {}, language)->step.text, testing::HasSubstr("3 blocks, limited by 共享内存"));
}

TEST(CourseWords, ALecturersWordsAreNeverLookedUp)
{
    const Lesson copy = lessonFromJson(lessonToJson(findCourseLesson("limits").value())).value();
    EXPECT_EQ(lessonTitle(copy, sampleCourseLanguage()), "The four limits");
    EXPECT_EQ(stageStep(copy, 4, {}, sampleCourseLanguage())->question.value().question,
              "How many blocks fit on one SM?");
}

TEST(CourseWords, ALecturerCanWriteInChinese)
{
    const Lesson lesson = parseLesson(R"({"lesson": "own", "title": "我的课", "steps": [{
        "scenario": {"kernels": [{"name": "矩阵乘", "threads": 256, "regs": 64, "dynamic_smem": "48K"}]},
        "text": "{name}有 {blocks_per_sm|个线程块}，受{limited_by}限制。",
        "goal": {"reach": "blocks_per_sm >= 4", "free": "dynamic_smem", "solution": {"dynamic_smem": 0},
                 "done": "现在是 {blocks_per_sm} 个。"}}]})")
                              .value();
    const StagedStep staged = stageStep(lesson, 0, {}, sampleCourseLanguage()).value();
    EXPECT_EQ(staged.step.text, "矩阵乘有 3 个线程块，受共享内存限制。");
    EXPECT_EQ(checkGoal(staged, staged.solution.value()).text.str(), "现在是 4 个。");
}

TEST(CourseWords, PluralFormsFollowTheLanguage)
{
    const Scenario scenario = findCourseLesson("limits")->steps[0].scenario;
    const std::string words = "{1|blok|bloky|bloků}, {3|blok|bloky|bloků}, {7|blok|bloky|bloků}, {7|block}";
    FactSheet own(scenario, nullptr, 0, {}, sampleCourseLanguage());
    EXPECT_EQ(fillInFacts(words, own), "1 blok, 3 bloky, 7 bloků, 7 blocks");
    FactSheet english(scenario, nullptr, 0, {}, Language::named("zh_CN").value());
    EXPECT_EQ(fillInFacts("{1|copy|copies}, {2|copy|copies}, {1.5|wave|waves}", english),
              "1 copy, 2 copies, 1.5 waves");
}

void expectTheSameLogic(const StagedStep& staged, const StagedStep& english)
{
    if (staged.question && english.question) {
        EXPECT_EQ(staged.question->number, english.question->number);
        EXPECT_EQ(staged.question->choices.size(), english.question->choices.size());
    }
    if (staged.solution) {
        EXPECT_TRUE(checkGoal(staged, *staged.solution).met);
    }
}

TEST(CourseWords, EveryLessonStagesInEveryLanguage)
{
    for (const Lesson& lesson : courseLessons()) {
        for (int index = 0; index < countOf(lesson.steps); ++index) {
            const StagedStep english = stageStep(lesson, index).value();
            for (const LanguageName& name : shippedLanguages()) {
                SCOPED_TRACE(lesson.id + ", step " + std::to_string(index + 1) + ", " + name.code);
                const Result<StagedStep> staged = stageStep(lesson, index, {}, Language::named(name.code).value());
                ASSERT_TRUE(staged) << staged.error().message().str();
                expectTheSameLogic(*staged, english);
            }
        }
    }
}

TEST(CourseWords, ACopyForTheEditorSaysWhatTheLessonSaysAndCanBeSaved)
{
    for (const LanguageName& name : shippedLanguages()) {
        const Language language = Language::named(name.code).value();
        for (const Lesson& lesson : courseLessons()) {
            const Result<Lesson> copy = lessonFromJson(courseFileIn(lessonToJson(lesson), language));
            ASSERT_TRUE(copy) << name.code << ", " << lesson.id << ": " << copy.error().message().str();
            EXPECT_EQ(copy->title, lessonTitle(lesson, language));
            for (int index = 0; index < countOf(lesson.steps); ++index)
                EXPECT_EQ(lessonStepToJson(copy->steps[index]),
                          lessonStepToJson(lessonStepIn(lesson, index, language)));
        }
    }
}

TEST(CourseWords, AnExampleOpensWithItsTranslatedNameAndNote)
{
    const Example english = examples().front();
    const auto entry = [](const std::string& words, const char* translation) {
        return "msgctxt \"example\"\nmsgid " + jsonLine(words) + "\nmsgstr \"" + translation + "\"\n";
    };
    const Language language = Language::read("msgid \"\"\nmsgstr \"Plural-Forms: nplurals=1; plural=0;\\n\"\n" +
                                             entry(english.title, "断崖") + entry(english.note, "说明"))
                                  .value();
    Json expected = parseJson(english.source).value();
    EXPECT_EQ(exampleToJson(english), expected);
    expected["name"] = "断崖";
    expected["note"] = "说明";
    EXPECT_EQ(exampleToJson(examples(language).front()), expected);
}

} // namespace
} // namespace warpfit::test
