#include "app/gui/code/kernel_code_panel.h"

#include "model/code/kernel_code.h"
#include "widgets/code/code_view.h"
#include "widgets/code/spotlight.h"
#include "widgets/common/strings.h"

#include <QEvent>
#include <QToolButton>

namespace warpfit {

KernelCodePanel::KernelCodePanel(Workspace& workspace, QWidget* parent)
    : View(workspace, OnDocument | OnSelection, parent), m_code(new CodeView(this)),
      m_copy(copyCodeButton([this] { return wholeText(); }, this))
{
    setAutoFillBackground(false);
    m_code->setObjectName(QStringLiteral("kernel-code"));
    m_code->setTextScale(0.79);
    m_copy->setObjectName(QStringLiteral("copy-kernel-code"));
    Spotlight::of(workspace).addDrawing(*m_code);
    workspace.guide().addAnchor("code", m_code);
    workspace.guide().hideWith("code", this);
}

QSize KernelCodePanel::minimumSizeHint() const
{
    return {0, m_code->heightOfRows(2)};
}

QString KernelCodePanel::wholeText() const
{
    return toQString(codeText(
        kernelCode(workspace().scenario(), workspace().selectedKernel(), CodeExtent::Whole, windowLanguage())));
}

void KernelCodePanel::refresh()
{
    Code code;
    int needed = 0;
    for (const CodeExtent extent : {CodeExtent::Whole, CodeExtent::Bare, CodeExtent::HostSide, CodeExtent::Launch}) {
        code = kernelCode(workspace().scenario(), workspace().selectedKernel(), extent, windowLanguage());
        if (extent >= CodeExtent::HostSide)
            code.insert(code.begin(), CodeLine{{{"// " + tr("Copy to get the whole code.").toStdString()}}});
        needed = m_code->heightOf(code, width());
        if (needed <= height())
            break;
    }
    const int side = m_code->heightOfRows(1);
    int codeWidth = width();
    // The launch comes last, and matters most. Alone, it has no short first line for the button to lie on.
    if (needed > height()) {
        code.erase(code.begin(), code.end() - 1);
        codeWidth -= side;
        needed = m_code->heightOf(code, codeWidth);
    }
    m_code->setCode(std::move(code));
    m_code->setGeometry(0, 0, codeWidth, std::min(needed, height()));
    m_copy->setGeometry(width() - side, 0, side, side);
}

void KernelCodePanel::resizeEvent(QResizeEvent* /*event*/)
{
    invalidate();
}

void KernelCodePanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::FontChange)
        invalidate();
    View::changeEvent(event);
}

} // namespace warpfit
