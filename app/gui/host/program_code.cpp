#include "app/gui/host/program_code.h"

#include "model/code/host_code.h"
#include "widgets/code/code_view.h"
#include "widgets/code/spotlight.h"
#include "widgets/common/parts.h"
#include "widgets/common/strings.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

#include <algorithm>

namespace warpfit {

ProgramCode::ProgramCode(QWidget* parent)
    : QWidget(parent), m_code(new CodeView), m_area(scrollingText(m_code, tr("The host program as CUDA code")))
{
    m_code->setObjectName(QStringLiteral("host-code"));
    m_code->setTextScale(0.79);
    m_area->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QToolButton* copy = copyCodeButton([this] { return m_code->text(); });
    copy->setObjectName(QStringLiteral("copy-host-code"));
    auto* heading = new QHBoxLayout;
    heading->addWidget(hintLabel(tr("The same steps in CUDA")), 1);
    heading->addWidget(copy);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(heading);
    column->addWidget(m_area, 1);

    watchMouse(*m_code, [this](std::optional<QPointF> point) {
        emit stepPointedAt(point ? stepOfLine(m_code->lineAt(*point)) : std::nullopt);
    });
    connect(m_code, &CodeView::lineClicked, this, [this](int line) {
        if (const std::optional<StepId> step = stepOfLine(line))
            emit stepClicked(*step);
    });
    connect(m_area->verticalScrollBar(), &QScrollBar::rangeChanged, this, &ProgramCode::scrollToLitLine);
}

void ProgramCode::setScenario(const Scenario& scenario)
{
    m_code->setCode(scenario.host.empty() ? Code() : hostCode(scenario, windowLanguage()));
    light();
}

void ProgramCode::setCurrentSteps(std::vector<StepId> steps)
{
    if (std::exchange(m_current, std::move(steps)) != m_current)
        light();
}

void ProgramCode::setPointedStep(std::optional<StepId> step)
{
    if (std::exchange(m_pointed, step) != step)
        light();
}

std::optional<StepId> ProgramCode::stepOfLine(int line) const
{
    if (line < 0 || m_code->code()[line].thread < 0)
        return std::nullopt;
    return StepId{m_code->code()[line].thread, m_code->code()[line].step};
}

void ProgramCode::light()
{
    std::set<int> lines;
    for (int line = 0; line < countOf(m_code->code()); ++line) {
        if (const auto step = stepOfLine(line);
            step && (m_pointed ? step == m_pointed : std::ranges::count(m_current, *step) > 0))
            lines.insert(line);
    }
    const bool moved = lines != m_code->litLines();
    m_code->setLitLines(std::move(lines));
    if (moved)
        scrollToLitLine();
}

void ProgramCode::scrollToLitLine()
{
    // The code must keep still under the mouse.
    if (m_code->litLines().empty() || m_area->underMouse())
        return;
    const QRect line = m_code->lineRect(*m_code->litLines().begin()).toRect();
    m_area->ensureVisible(0, line.center().y(), 0, line.height() / 2 + fontMetrics().height() * 2);
}

} // namespace warpfit
