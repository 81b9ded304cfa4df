#pragma once

#include <QFont>
#include <QLineF>
#include <QTransform>

#include <vector>

class QWidget;

namespace warpfit {

/// A piece of one line of text, as it lies in its widget.
struct TextPlace {
    QRectF box;
    QLineF underline;

    bool operator==(const TextPlace&) const = default;
};

/// The words that a widget paints, and where. They are found by letting it paint on a device that only notes text, so
/// this works alike for labels, buttons and drawings, and they need not know of it.
class ShownText {
public:
    /// Without its children.
    explicit ShownText(QWidget& widget);

    /// A space joins the lines of a paragraph, unless its script has none. A line break parts one label from the next.
    const QString& text() const { return m_text; }
    /// One for each line that this part of the text lies on.
    std::vector<TextPlace> placesOf(qsizetype start, qsizetype length) const;

private:
    class Listener;

    struct Run {
        qsizetype start = 0;
        QString words;
        QFont font;
        QRectF box; ///< Before the transform
        double baseline = 0;
        QTransform transform;
    };

    void add(Run run);

    QString m_text;
    std::vector<Run> m_runs;
};

} // namespace warpfit
