#include "model/base/json_field.h"
#include "model/base/typed_value.h"
#include "model/base/words.h"
#include "model/code/identifiers.h"
#include "model/gpu/catalogue.h"
#include "model/gpu/gpu_list.h"
#include "model/gpu/gpu_search.h"
#include "model/scenario/kernel_label.h"
#include "tests/support/fixtures.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace warpfit::test {
namespace {

using testing::HasSubstr;

TEST(ChineseNames, StayApartWhenFolded)
{
    EXPECT_NE(foldUsersName("卷积"), foldUsersName("归约"));
    EXPECT_EQ(foldUsersName("卷积（Ａ）"), foldUsersName("卷积 a"));
    EXPECT_EQ(foldName("ＲＴＸ　４０９０"), "rtx4090");
}

TEST(ChineseNames, TheNearestIsSuggested)
{
    const std::vector<std::string> names{"归约求和", "矩阵乘法", "矩阵转置", "k"};
    EXPECT_EQ(nearestWord("矩阵乘发", names), "矩阵乘法");
    EXPECT_EQ(nearestWord("转置", names), "矩阵转置");
}

TEST(ChineseNames, AreCutBetweenCharacters)
{
    EXPECT_EQ(shortened("矩阵乘法", 5), "矩阵…");
    EXPECT_EQ(shortened("分块矩阵乘法核函数", 24), "分块矩阵乘法核函数");
    EXPECT_EQ(shortKernelName("void 算子::卷积(float*)"), "卷积");
}

TEST(ChineseNames, BecomeIdentifiersThatDiffer)
{
    Identifiers names;
    EXPECT_EQ(names.add("卷积", "kernel"), "kernel");
    EXPECT_EQ(names.add("归约", "kernel"), "kernel_2");
    EXPECT_EQ(names.add("卷积2", "kernel"), "kernel_2_2");
}

TEST(ChineseNames, AContextIsNotTakenForThePrimaryOne)
{
    const Scenario scenario = scenarioOf(R"({"gpu": "a100", "kernels": [{"name": "k", "threads": 32}],
        "host": [{"context": "非primary", "steps": [{"launch": "k"}]}]})");
    EXPECT_EQ(scenario.host.at(0).context, "非primary");
}

TEST(ChineseNames, ALaptopIsNotTakenForTheDesktopCard)
{
    EXPECT_EQ(gpuNamed("英伟达 RTX 4090").id, "rtx-4090");
    EXPECT_NE(gpuNamed("RTX 4090 Laptop").id, "rtx-4090");
    for (const char* name : {"RTX 4090 笔记本电脑 GPU", "RTX4090移动版"})
        EXPECT_EQ(gpuNamed(name).id, gpuNamed("RTX 4090 Laptop").id) << name;
    EXPECT_TRUE(searchGpus(gpuCatalogue(), "显卡").empty());
}

TEST(ChineseKeyboard, FullWidthFormsAreReadInTypedValues)
{
    EXPECT_EQ(withHalfWidthCharacters("！（Ａｚ）～、。核"), "!(Az)~,.核");
    EXPECT_EQ(typedValue("（１６，３２）"), Json::array({16, 32}));
    EXPECT_EQ(boxNumber("１６ｘ３２", TypedAs::Shape).value(), 512);
    EXPECT_EQ(boxNumber("１。５Ｋ", TypedAs::Size).value(), 1536);
    EXPECT_TRUE(splitTyped("1。5", TypedAs::Time).reading.empty());
    EXPECT_FALSE(boxNumber("16．384", TypedAs::Size));
    EXPECT_EQ(parseGpuList("a100，t4、v100").value().size(), 3U);
}

TEST(ChineseKeyboard, UnitsMayBeInChinese)
{
    EXPECT_EQ(typedMicroseconds("3 毫秒"), 3000);
    EXPECT_EQ(typedMicroseconds("250微秒"), 250);
    EXPECT_EQ(parseSize("4096 字节"), 4096);
}

TEST(ChineseKeyboard, AJsonErrorCountsCharactersAndNamesAFullWidthComma)
{
    const Error error = parseJson(R"({"name": "卷积"，"gpu": "a100"})").error();
    EXPECT_EQ(error.place, "line 1, column 14");
    EXPECT_THAT(error.fix.str(), HasSubstr("full-width"));
}

} // namespace
} // namespace warpfit::test
