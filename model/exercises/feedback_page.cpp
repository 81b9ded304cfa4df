#include "model/exercises/feedback_page.h"

#include <utility>

namespace warpfit {

std::string feedbackPage(const MarkedStudent& student, const Text& title, const Text::Translate& translate)
{
    std::string page = title.str(translate) + "\n" + studentReport(student).front().str(translate) + "\n";
    for (MarkedAnswer answer : student.answers) {
        if (answer.verdict == Verdict::Right)
            continue;
        const Text advice = slipFeedback(std::exchange(answer.diagnosis, {}));
        page +=
            "\n" + feedbackText(answer).str(translate) + "\n" + (advice.empty() ? "" : advice.str(translate) + "\n");
    }
    return page;
}

} // namespace warpfit
