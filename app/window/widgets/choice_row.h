/// A row of labelled combo boxes, each of which can be hidden along with its label.
#pragma once

#include <QWidget>

class QComboBox;

namespace layerbench {

class ChoiceRow : public QWidget
{
    Q_OBJECT

public:
    using Entries = std::vector<std::pair<QString, QVariant>>; ///< titles and what they stand for

    explicit ChoiceRow(QWidget* parent = nullptr);

    QComboBox* addChoice(const QString& key, const QString& title, const Entries& entries = {});
    void addWidget(QWidget* widget);

    /// Without a signal. The box keeps its choice where that is among the new entries, and takes the first otherwise.
    static void offer(QComboBox* box, const Entries& entries);
    static void setShown(QComboBox* box, bool isShown);
    /// Restores the box's choice from the settings, and saves it there from now on.
    static void remember(QComboBox* box, int initial = 0);

signals:
    void changed();
};

} // namespace layerbench
