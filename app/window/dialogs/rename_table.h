/// The names in a chart, each beside a field for the user's own.
#pragma once

#include <QTableWidget>

#include <map>

namespace layerbench {

class RenameTable : public QTableWidget
{
    Q_OBJECT

public:
    explicit RenameTable(QWidget* parent = nullptr);

    /// What was typed for a name stays, also while that is not offered.
    void offer(QStringList names);
    const std::map<QString, QString>& renames() const { return m_renames; }

signals:
    void renamesChanged();

private:
    QStringList m_names;
    std::map<QString, QString> m_renames;
};

} // namespace layerbench
