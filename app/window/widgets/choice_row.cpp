#include "app/window/widgets/choice_row.h"

#include "app/window/widgets/widgets.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHBoxLayout>
#include <QSettings>

namespace layerbench {

ChoiceRow::ChoiceRow(QWidget* parent) : QWidget(parent)
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addStretch();
}

QComboBox* ChoiceRow::addChoice(const QString& key, const QString& title, const Entries& entries)
{
    auto* box = new QComboBox;
    box->setObjectName(key);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(10 * fontMetrics().averageCharWidth());
    box->setMaximumWidth(28 * fontMetrics().averageCharWidth());
    offer(box, entries);
    auto* label = new QLabel(title);
    label->setBuddy(box);
    auto* pair = new QWidget;
    rowOf(pair, {label, box}, QMargins())->setSpacing(5);
    addWidget(pair);
    connect(box, &QComboBox::currentIndexChanged, this, &ChoiceRow::changed);
    return box;
}

void ChoiceRow::addWidget(QWidget* widget)
{
    auto* row = static_cast<QHBoxLayout*>(layout());
    row->insertWidget(row->count() - 1, widget);
}

void ChoiceRow::offer(QComboBox* box, const Entries& entries)
{
    const QSignalBlocker blocker(box);
    const QVariant chosen = box->currentData();
    box->clear();
    for (const auto& [title, value] : entries)
        box->addItem(title, value);
    box->setCurrentIndex(std::max(0, box->findData(chosen)));
    box->view()->setMinimumWidth(std::clamp(box->view()->sizeHintForColumn(0) + 30, 0, 600));
}

void ChoiceRow::setShown(QComboBox* box, bool isShown)
{
    box->parentWidget()->setVisible(isShown);
}

void ChoiceRow::remember(QComboBox* box, int initial)
{
    const QString key = "chart/" + box->objectName();
    const int remembered = QSettings().value(key, initial).toInt();
    box->setCurrentIndex(remembered >= 0 && remembered < box->count() ? remembered : initial);
    connect(box, &QComboBox::currentIndexChanged, box, [key](int index) { QSettings().setValue(key, index); });
}

} // namespace layerbench
