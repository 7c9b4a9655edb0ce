#include "app/window/selection/check_group.h"

#include "app/models/rich_text.h"
#include "app/window/selection/note_line.h"
#include "app/window/widgets/widgets.h"

#include <QApplication>
#include <QCheckBox>
#include <QGridLayout>
#include <QSettings>
#include <QStyle>

namespace layerbench {

void CheckGroup::setChoices(const std::vector<Choice>& choices, const std::vector<std::string>& defaults)
{
    const QString focused = isAncestorOf(QApplication::focusWidget()) ? QApplication::focusWidget()->objectName() : "";
    m_boxes.clear();
    m_defaults = defaults;
    delete layout();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(1);
    grid->setColumnStretch(m_columns - 1, 1);
    int cell = 0;
    QWidget* previous = this;
    for (const Choice& choice : choices) {
        auto* box = new QCheckBox(withoutMnemonic(choice.title));
        box->setObjectName(QString::fromStdString(choice.name));
        box->setToolTip(plainTooltip(choice.tooltip.toStdString()));
        box->setEnabled(choice.obstacle.isEmpty());
        const QString key = settingOf(box->objectName());
        const bool byDefault = std::ranges::count(defaults, choice.name) > 0;
        box->setChecked(box->isEnabled() && QSettings().value(key, byDefault).toBool());
        connect(box, &QCheckBox::toggled, this, [this, key](bool isTicked) {
            QSettings().setValue(key, isTicked);
            emit changed();
        });
        grid->addWidget(box, cell / m_columns, cell % m_columns);
        ++cell;
        // Boxes that come late would otherwise be last in the window's tab order.
        setTabOrder(std::exchange(previous, box), box);
        // Neighbours with one note share it, which leaves more room for the layers.
        const auto noteOf = [](const Choice& each) { return each.obstacle.isEmpty() ? each.place : each.obstacle; };
        const bool isSaidBelow = &choice != &choices.back() && noteOf(*std::next(&choice)) == noteOf(choice);
        if (!noteOf(choice).isEmpty() && m_columns == 1 && !isSaidBelow) {
            auto* note = new NoteLine(noteOf(choice), choice.obstacle.isEmpty() ? Qt::ElideLeft : Qt::ElideRight);
            note->setIndent(style()->pixelMetric(QStyle::PM_IndicatorWidth) + 4);
            grid->addWidget(note, cell++, 0);
            setTabOrder(std::exchange(previous, note), note);
        }
        m_boxes.push_back(box);
        if (box->objectName() == focused)
            box->setFocus();
    }
    emit changed();
}

bool CheckGroup::isChanged() const
{
    return std::ranges::any_of(m_boxes, [this](const QCheckBox* box) {
        return box->isEnabled() &&
               box->isChecked() != (std::ranges::count(m_defaults, box->objectName().toStdString()) > 0);
    });
}

void CheckGroup::tick(const std::string& name)
{
    const QString key = QString::fromStdString(name);
    QSettings().setValue(settingOf(key), true);
    if (auto* box = findChild<QCheckBox*>(key); box && box->isEnabled())
        box->setChecked(true);
}

std::vector<std::string> CheckGroup::ticked() const
{
    std::vector<std::string> names;
    for (const QCheckBox* box : m_boxes) {
        if (box->isChecked())
            names.push_back(box->objectName().toStdString());
    }
    return names;
}

} // namespace layerbench
