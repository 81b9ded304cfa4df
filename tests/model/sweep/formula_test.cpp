#include "model/sweep/formula.h"
#include "model/sweep/sweep_plan.h"

#include <gmock/gmock.h>

namespace warpfit::test {
namespace {

Result<double> formulaValue(const std::string& source)
{
    std::array values{64.0, 5.0};
    return Formula::compile(source, {"BM", "K"}, values).map([](const Formula& formula) {
        return formula.evaluate()[0];
    });
}

TEST(Formula, HasTheArithmeticOfKernelAuthors)
{
    const std::map<std::string, double> cases{
        {"(BM+32)*K", 480},    {"ceil(BM/K)", 13},  {"floor(BM/K)", 12}, {"cdiv(BM,K)", 13},
        {"round_up(K,4)", 8},  {"1+BM//K*2", 25},   {"1+BM%K*2", 9},     {"3*2**K", 96},
        {"BM>=64 ? 1 : 2", 1}, {"BM==64&&K!=5", 0}, {"max(BM,K)", 64},   {" BM ", 64},
        {"48K", 49152},        {"48*K", 240},       {"0.5", 0.5},        {"BM\u00A0*\u00A0\uFF12", 128}};
    for (const auto& [source, value] : cases)
        EXPECT_EQ(formulaValue(source).value_or(-1), value) << source;
}

TEST(Formula, RefusesWhatItWouldMisread)
{
    const std::map<std::string, std::string> cases{
        {"BM=64", "=="},          {"1,024", "not 1,024"},         {"bm*2", "Did you mean \"BM\""},
        {"2*(BM", "parenthesis"}, {"\"text\"", "cannot be read"}, {std::string(2000, '('), "limit"}};
    for (const auto& [source, words] : cases) {
        const auto value = formulaValue(source);
        ASSERT_FALSE(value) << source;
        EXPECT_THAT(value.error().message().str(), testing::HasSubstr(words));
    }
}

TEST(Formula, TakesThePunctuationOfAChineseKeyboard)
{
    EXPECT_EQ(formulaValue("max（BM，K）＊２").value_or(-1), 128);
    SweepPlan plan;
    ASSERT_TRUE(setParameter(plan, "BM＝64，128、256"));
    EXPECT_THAT(plan.parameters.at(0).values, testing::ElementsAre(64, 128, 256));
}

TEST(Formula, TellsASyntaxErrorInWordsThatCanBeTranslated)
{
    const auto marked = [](const char* pattern) { return std::string("«") + pattern + "»"; };
    const std::map<std::string, std::string> cases{{"2*(BM", "«a closing parenthesis is missing»"},
                                                   {"BM*", "«it ends where a value is needed»"},
                                                   {"cdiv(BM)", "«the function cdiv is given too few values»"},
                                                   {"BM K", "«\"K\" is not expected there»"}};
    for (const auto& [source, words] : cases)
        EXPECT_THAT(formulaValue(source).error().cause.str(marked), testing::HasSubstr(words)) << source;
}

TEST(Formula, GroupsAndRoundsAsPythonDoes)
{
    // Each value is what Python gives, with ** for ^.
    const std::map<std::string, double> cases{
        {"BM*96//64", 96}, {"BM*K*4//8", 160},     {"BM*K%7", 5},    {"BM//2^K", 2},   {"BM%2**K+1", 1},
        {"2**3^2", 512},   {"2^3**2", 512},        {"-2**2", -4},    {"-BM//K", -13},  {"-BM%K", 1},
        {"BM%-K", -1},     {"1*(BM-15)/49//1", 1}, {"2**-1*BM", 32}, {"-(-BM//K)", 13}};
    for (const auto& [source, value] : cases)
        EXPECT_EQ(formulaValue(source).value_or(-99), value) << source;
}

TEST(SweepValues, AreListsAndRanges)
{
    const std::map<std::string, std::vector<double>> cases{{"x=64, 128,", {64, 128}},
                                                           {"x = [1,2]", {1, 2}},
                                                           {"x=2..4,8", {2, 3, 4, 8}},
                                                           {"x=32..100+32", {32, 64, 96}},
                                                           {"x=1..1000*10", {1, 10, 100, 1000}},
                                                           {"x=1K..2K+1K", {1024, 2048}}};
    for (const auto& [definition, values] : cases) {
        SweepPlan plan;
        ASSERT_TRUE(setParameter(plan, definition)) << definition;
        EXPECT_EQ(plan.parameters.at(0).values, values);
    }
    for (const char* bad :
         {"x", "x=", "x=4,096", "x=64 128", "x=5..2", "x=1..9+0", "x=0..8*2", "x=1..1e12", "2x=1", "x=nan"}) {
        SweepPlan plan;
        EXPECT_FALSE(setParameter(plan, bad)) << bad;
    }
}

} // namespace
} // namespace warpfit::test
