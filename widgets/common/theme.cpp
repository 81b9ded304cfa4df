#include "widgets/common/theme.h"

#include "widgets/common/text_size.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QPalette>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

#include <algorithm>
#include <array>
#include <optional>

namespace warpfit {
namespace {

const Theme& themeFor(bool dark)
{
    static const Theme lightTheme{0xF3F4F6, 0xFFFFFF, 0x1B1F27, 0x59616F, 0xD0D5DD,
                                  0xE9ECF0, 0x0B66C3, 0xC4241B, 0x0B7A4B, false};
    static const Theme darkTheme{0x22262E, 0x171A20, 0xE9ECF1, 0xA3ABB9, 0x414855,
                                 0x2B303A, 0x62AEFF, 0xFF7A70, 0x4CD49A, true};
    return dark ? darkTheme : lightTheme;
}

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

QPalette paletteOf(const Theme& colors)
{
    QPalette palette(colors.dark ? colors.free : colors.surface, colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, mix(colors.muted, colors.window, 0.35));
    }
    palette.setColor(QPalette::Base, colors.surface);
    palette.setColor(QPalette::AlternateBase, colors.window);
    palette.setColor(QPalette::ToolTipBase, colors.surface);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Mid, colors.line);
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, inkOn(colors.accent));
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

/// Fusion, with icons and check boxes that follow the text size.
class OutlinedStyle final : public QProxyStyle {
public:
    OutlinedStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        constexpr std::array scaled{PM_SmallIconSize,           PM_ButtonIconSize,          PM_ListViewIconSize,
                                    PM_MessageBoxIconSize,      PM_IndicatorWidth,          PM_IndicatorHeight,
                                    PM_ExclusiveIndicatorWidth, PM_ExclusiveIndicatorHeight};
        const int pixels = QProxyStyle::pixelMetric(metric, option, widget);
        return std::ranges::count(scaled, metric) > 0 ? pixels * textSize() / 100 : pixels;
    }

    /// Fusion outlines a check box in a darker window colour, which vanishes on a dark window.
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override
    {
        if (element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton)
            return QProxyStyle::drawPrimitive(element, option, painter, widget);
        QStyleOptionButton button;
        static_cast<QStyleOption&>(button) = *option;
        button.palette.setColor(QPalette::Window, theme().dark ? theme().muted : theme().line);
        QProxyStyle::drawPrimitive(element, &button, painter, widget);
    }
};

/// Left to itself, a system that is not Chinese may draw the same characters in their Japanese shapes.
QStringList withChineseFonts(const QStringList& families)
{
    return families + QStringList{"WenQuanYi Micro Hei", "Noto Sans CJK SC"};
}

std::optional<bool> systemIsDark;
ThemeChoice lastChoice = ThemeChoice::System;

} // namespace

const Theme& theme()
{
    return themeFor(isDark(QApplication::palette()));
}

void applyTheme(ThemeChoice choice)
{
    // Read before our first palette replaces the desktop's. Qt 6.4 has no other way to ask.
    if (!systemIsDark)
        systemIsDark = isDark(QApplication::palette());
    lastChoice = choice;
    static const bool styled = [] {
        QApplication::setStyle(new OutlinedStyle);
        // Only the builds for the browser and for Windows carry fonts.
        for (const QFileInfo& file : QDir(QStringLiteral(":/warpfit/fonts")).entryInfoList())
            QFontDatabase::addApplicationFont(file.filePath());
        QFont font = QApplication::font();
        font.setFamilies(withChineseFonts({QStringLiteral("Inter"), font.family()}));
        font.setPointSizeF(std::max(font.pointSizeF(), 10.5));
        QApplication::setFont(font);
        return true;
    }();
    Q_UNUSED(styled)
    const QPalette palette =
        paletteOf(themeFor(choice == ThemeChoice::System ? *systemIsDark : choice == ThemeChoice::Dark));
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

void setSystemTheme(bool dark)
{
    systemIsDark = dark;
    applyTheme(lastChoice);
}

QColor kernelColor(int kernel)
{
    // Okabe and Ito's colour-blind-safe set, with a grey for its black.
    constexpr std::array<QRgb, kernelColorCount> colors{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7,
                                                        0x56B4E9, 0xD55E00, 0xD9CB2B, 0x858B98};
    const QColor color(colors[kernel % kernelColorCount]);
    return theme().dark && kernel % kernelColorCount == 0 ? color.lighter(112) : color;
}

QString kernelLetter(int kernel)
{
    const QString last(QChar('A' + kernel % 26));
    return kernel < 26 ? last : kernelLetter(kernel / 26 - 1) + last;
}

QColor inkOn(const QColor& background)
{
    return qGray(background.rgb()) > 135 ? QColor(0x101318) : QColor(Qt::white);
}

QColor mix(const QColor& from, const QColor& to, double share)
{
    const auto channel = [&](int a, int b) { return qRound(a + (b - a) * share); };
    return {channel(from.red(), to.red()), channel(from.green(), to.green()), channel(from.blue(), to.blue())};
}

QColor withAlpha(QColor color, double alpha)
{
    color.setAlphaF(static_cast<float>(alpha));
    return color;
}

QFont monospaced(QFont font)
{
    font.setFamilies(
        withChineseFonts({QStringLiteral("DejaVu Sans Mono"), QStringLiteral("Consolas"), QStringLiteral("Menlo"),
                          QFontDatabase::systemFont(QFontDatabase::FixedFont).family()}));
    font.setStyleHint(QFont::Monospace);
    return font;
}

QFont scaledFont(QFont font, double factor, bool bold)
{
    font.setPointSizeF(font.pointSizeF() * factor);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    return font;
}

} // namespace warpfit
