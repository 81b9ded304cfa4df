#include "widgets/import/missing_fields.h"
#include "widgets/common/parts.h"

#include "model/base/typed_value.h"
#include "model/import/import_json.h"
#include "model/scenario/kernel_fields.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace warpfit {

MissingFields::MissingFields(QWidget* parent) : QWidget(parent), m_fault(plainLabel()), m_reading(hintLabel())
{
    const Kernel defaults;
    const auto assumed = [](const std::string& figure) { return tr("%1 assumed").arg(toQString(figure)); };
    const std::array<std::tuple<const char*, QString, QString>, 6> questions{{
        {"threads", tr("&Threads per block"), assumed(formatCount(defaults.threadCount()))},
        {"grid", tr("G&rid, in blocks"), tr("one wave assumed")},
        {"regs", tr("R&egisters per thread"), assumed(formatCount(defaults.regs))},
        {"static_smem", tr("Stat&ic shared memory"), tr("none assumed; such as 8K")},
        {"dynamic_smem", tr("D&ynamic shared memory"), tr("none assumed; such as 48K")},
        {"block_us", tr("&Block time, in µs"), assumed(formatDuration(defaults.blockNs[0]))},
    }};
    auto* row = new QHBoxLayout;
    for (const auto& [key, title, placeholder] : questions) {
        const Field& field = m_fields.emplace_back(Field{key, new QWidget, plainLabel(title), new QLineEdit});
        field.label->setBuddy(field.edit);
        field.edit->setObjectName(key);
        // Some languages put the key's letter after the words, in brackets.
        field.edit->setAccessibleName(QString(title).remove(QRegularExpression(QStringLiteral(R"(\(&.\)|&)"))));
        field.edit->setPlaceholderText(placeholder);
        auto* column = new QVBoxLayout(field.box);
        column->setContentsMargins({});
        column->setSpacing(2);
        column->addWidget(field.label);
        column->addWidget(field.edit);
        row->addWidget(field.box);
        connect(field.edit, &QLineEdit::textChanged, this, &MissingFields::showFault);
    }
    QLabel* title = plainLabel(tr("The file does not state these. Give what you know:"));
    title->setFont(scaledFont(font(), 1, true));
    m_reading->setObjectName(QStringLiteral("comma-reading"));
    m_fault->setWordWrap(true);
    m_fault->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(title);
    layout->addLayout(row);
    layout->addWidget(m_reading);
    layout->addWidget(m_fault);
    askFor({});
}

void MissingFields::askFor(const std::vector<std::string>& keys)
{
    for (const Field& field : m_fields)
        field.box->setHidden(std::ranges::count(keys, field.key) == 0);
    setHidden(keys.empty());
    showFault();
}

Result<Json> MissingFields::valueOf(const Field& field) const
{
    const std::string typed = field.edit->text().trimmed().toStdString();
    if (typed.empty() || field.box->isHidden())
        return Json::object();
    const TypedAs kind = typedKindOf(field.key);
    Json value{{field.key, typedValue(typed, kind)}};
    if (kind == TypedAs::Size) {
        const Result<double> bytes = boxNumber(typed, kind);
        if (!bytes)
            return failure(bytes.error());
        value[field.key] = *bytes;
    }
    return withSupplied({.missing = {field.key}}, value).map([&](const Kernel& /*kernel*/) { return Json(value); });
}

Json MissingFields::values() const
{
    Json all = Json::object();
    for (const Field& field : m_fields)
        all.update(valueOf(field).value_or(Json::object()));
    return all;
}

bool MissingFields::isValid() const
{
    return m_fault->isHidden();
}

void MissingFields::showFault()
{
    QStringList readings;
    for (const Field& field : m_fields) {
        const std::string typed = field.edit->text().trimmed().toStdString();
        Text reading = splitTyped(typed, typedKindOf(field.key)).reading;
        if (typedKindOf(field.key) == TypedAs::Size && !reading.empty()) {
            const Json bytes = valueOf(field).value_or(Json::object()).value(field.key, Json());
            reading = bytes.is_null()
                          ? Text()
                          : Text("{} is read as {}.", shortened(typed), formatBytes(bytes.get<std::int64_t>()));
        }
        if (!reading.empty() && !field.box->isHidden())
            readings << toQString(reading);
    }
    showIfAny(*m_reading, readings.join(u' '));
    m_fault->hide();
    for (const Field& field : m_fields) {
        if (Result<Json> value = valueOf(field); !value) {
            value.error().place = field.edit->accessibleName().toStdString();
            QPalette colours = m_fault->palette();
            colours.setColor(QPalette::WindowText, theme().danger);
            m_fault->setPalette(colours);
            m_fault->setText(toQString(value.error().message()));
            m_fault->show();
            break;
        }
    }
    emit changed();
}

} // namespace warpfit
