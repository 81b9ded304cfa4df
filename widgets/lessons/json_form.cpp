#include "widgets/lessons/json_form.h"

#include "model/base/typed_value.h"
#include "model/base/words.h"
#include "widgets/common/strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QScopedValueRollback>

#include <cmath>

namespace warpfit {
namespace {

using FormFormat = JsonForm::Format;

QString formText(const Json& value, FormFormat format)
{
    if (value.is_string())
        return toQString(value.get<std::string>());
    if (!value.is_array() || format == FormFormat::Object)
        return value.is_null() ? QString() : toQString(jsonLine(value));
    QStringList parts;
    for (const Json& item : value)
        parts << formText(item, FormFormat::Words);
    return parts.join(format == FormFormat::Lines ? QStringLiteral("\n") : QStringLiteral(", "));
}

/// What does not fit the format is stored as typed, so that it is not lost and the file's reader can say what is wrong.
Json formValue(const QString& text, FormFormat format)
{
    if (text.trimmed().isEmpty())
        return {};
    std::string words = text.trimmed().toStdString();
    if (format == FormFormat::Words)
        return words;
    const std::string plain = withHalfWidthCharacters(words);
    if (format == FormFormat::Object)
        return parseJson(words).value_or(Json(words));
    if (format == FormFormat::Number) {
        const auto number = typedNumber(plain);
        return number && std::abs(*number) < 1e15 ? numberJson(*number) : Json(words);
    }
    Json list = Json::array();
    for (const QString& part : format == FormFormat::Lines ? text.split(u'\n') : toQString(plain).split(u',')) {
        if (format == FormFormat::Lines)
            list.push_back(part.toStdString());
        else if (!part.trimmed().isEmpty())
            list.push_back(part.trimmed().toStdString());
    }
    while (!list.empty() && list.back().get<std::string>().empty())
        list.erase(list.size() - 1);
    return list.size() == 1 ? list[0] : list;
}

void showFromTheStart(QLineEdit& field, const QString& text)
{
    field.setText(text);
    field.setCursorPosition(0);
}

} // namespace

JsonForm::JsonForm(QWidget* parent) : QWidget(parent), m_layout(new QFormLayout(this))
{
    m_layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    m_layout->setVerticalSpacing(4);
}

void JsonForm::display(const Json& object)
{
    m_object = object;
    const QScopedValueRollback displaying(m_isDisplaying, true);
    for (const auto& refresh : m_refreshes)
        refresh();
}

Json JsonForm::valueAt(const std::string& key) const
{
    const Json::json_pointer place(key);
    return m_object.contains(place) ? m_object[place] : Json();
}

void JsonForm::store(const std::string& key, Json value)
{
    if (m_isDisplaying || value == valueAt(key))
        return;
    const Json::json_pointer place(key);
    if (value.is_null())
        m_object[place.parent_pointer()].erase(place.back());
    else
        m_object[place] = std::move(value);
    emit edited(toQString(key));
}

QWidget* JsonForm::addRow(const QString& label, QWidget* field)
{
    if (!label.isEmpty())
        field->setAccessibleName(label);
    m_layout->addRow(label, field);
    return field;
}

void JsonForm::showRow(QWidget* field, bool shown)
{
    m_layout->setRowVisible(field, shown);
}

QWidget* JsonForm::addLine(const QString& label, const char* key, Format format, const QString& example)
{
    auto* field = new QLineEdit;
    field->setObjectName(key);
    field->setPlaceholderText(example);
    connect(field, &QLineEdit::textChanged, this,
            [=, this](const QString& text) { store(key, formValue(text, format)); });
    m_refreshes.emplace_back([=, this] { showFromTheStart(*field, formText(valueAt(key), format)); });
    return addRow(label, field);
}

QWidget* JsonForm::addLines(const QString& label, const char* key, Format format, int lines, const QString& example)
{
    auto* field = new QPlainTextEdit;
    field->setObjectName(key);
    field->setPlaceholderText(example);
    field->setTabChangesFocus(true);
    field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    field->setFixedHeight(lines * fontMetrics().lineSpacing() + 14);
    connect(field, &QPlainTextEdit::textChanged, this,
            [=, this] { store(key, formValue(field->toPlainText(), format)); });
    m_refreshes.emplace_back([=, this] { field->setPlainText(formText(valueAt(key), format)); });
    return addRow(label, field);
}

QWidget* JsonForm::addCheck(const QString& label, const char* key)
{
    auto* field = new QCheckBox(label);
    field->setObjectName(key);
    connect(field, &QCheckBox::toggled, this, [=, this](bool checked) { store(key, checked ? Json(true) : Json()); });
    m_refreshes.emplace_back([=, this] { field->setChecked(valueAt(key) == true); });
    return addRow({}, field);
}

QWidget* JsonForm::addChoice(const QString& label, const char* key, QComboBox* box)
{
    box->setObjectName(key);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(box, &QComboBox::currentIndexChanged, this,
            [=, this] { store(key, formValue(box->currentData().toString(), Format::Words)); });
    m_refreshes.emplace_back([=, this] {
        const QString value = formText(valueAt(key), Format::Words);
        if (box->findData(value) < 0)
            box->addItem(value, value);
        box->setCurrentIndex(box->findData(value));
    });
    return addRow(label, box);
}

QWidget* JsonForm::addTable(const QString& label, const char* key, const std::vector<Column>& columns, int mostRows)
{
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    const auto cell = [grid](int row, int column) {
        return qobject_cast<QLineEdit*>(grid->itemAtPosition(row, column)->widget());
    };
    const auto collect = [=, this] {
        Json list = Json::array();
        int shownRows = 1;
        for (int row = 0; row < mostRows; ++row) {
            Json item = Json::object();
            for (int column = 0; column < countOf(columns); ++column) {
                if (Json value = formValue(cell(row, column)->text(), columns[column].format); !value.is_null())
                    item[columns[column].key] = std::move(value);
            }
            if (!item.empty()) {
                list.push_back(std::move(item));
                shownRows = row + 2;
            }
        }
        for (int index = 0; index < grid->count(); ++index)
            grid->itemAt(index)->widget()->setVisible(index / countOf(columns) < shownRows);
        store(key, list.empty() ? Json() : list);
    };
    for (int row = 0; row < mostRows; ++row) {
        for (int column = 0; column < countOf(columns); ++column) {
            auto* field = new QLineEdit;
            field->setObjectName(QStringLiteral("%1/%2/%3").arg(key).arg(row).arg(columns[column].key));
            field->setPlaceholderText(columns[column].example);
            field->setAccessibleName(columns[column].example);
            grid->addWidget(field, row, column);
            connect(field, &QLineEdit::textEdited, this, collect);
            const std::string place = field->objectName().toStdString();
            m_refreshes.emplace_back([this, field, place, format = columns[column].format] {
                showFromTheStart(*field, formText(valueAt(place), format));
            });
        }
    }
    m_refreshes.emplace_back(collect);
    return addRow(label, table);
}

} // namespace warpfit
