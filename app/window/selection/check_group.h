/// A set of checkboxes, each standing for a name.
#pragma once

#include <QWidget>

class QCheckBox;

namespace layerbench {

struct Choice
{
    std::string name;
    QString title;
    QString tooltip;  ///< plain text
    QString obstacle; ///< greys it out, and stands below it
    QString place;    ///< of its program; stands below it otherwise
};

class CheckGroup : public QWidget
{
    Q_OBJECT

public:
    /// `key` names it in the settings. Choices with an obstacle need a row of their own, so one column.
    CheckGroup(const QString& key, int columns) : m_columns(columns) { setObjectName(key); }

    /// Ticks those that the user left ticked the last time, and of the others the `defaults`.
    /// The boxes replace those of the last call.
    void setChoices(const std::vector<Choice>& choices, const std::vector<std::string>& defaults);
    std::vector<std::string> ticked() const;
    /// Whether the ticks differ from the defaults.
    bool isChanged() const;
    /// As the user would. A box that is greyed out or still to come is ticked once it can be.
    void tick(const std::string& name);

signals:
    void changed();

private:
    QString settingOf(const QString& name) const { return "selection/" + objectName() + u'/' + name; }

    int m_columns;
    std::vector<std::string> m_defaults;
    std::vector<QCheckBox*> m_boxes;
};

} // namespace layerbench
