/// Counts warnings, says them on hover, and leads to them.
#pragma once

#include "app/models/rich_text.h"

#include <QCoreApplication>
#include <QLabel>

namespace layerbench {

/// It is hidden while there is none.
class WarningsLink : public QLabel
{
    Q_DECLARE_TR_FUNCTIONS(layerbench::WarningsLink)

public:
    explicit WarningsLink(const QString& name)
    {
        setObjectName(name);
        setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
        hide();
    }

    void present(const std::vector<std::string>& warnings)
    {
        QString explanations;
        for (const std::string& warning : warnings)
            explanations += "<p>" + escaped(warning) + "</p>";
        setText("<a href='#'>" + tr("%n warning(s)", nullptr, static_cast<int>(warnings.size())) + "</a>");
        setToolTip(explanations);
        setVisible(!warnings.empty());
    }
};

} // namespace layerbench
