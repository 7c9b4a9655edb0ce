/// "On" in the toolbar: the machines that Run measures on.
#pragma once

#include "app/models/site_list.h"

#include <QToolButton>

namespace layerbench {

class SiteButton : public QToolButton
{
    Q_OBJECT

public:
    explicit SiteButton(SiteList& sites);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listSites();
    void showChoice();

    SiteList& m_sites;
    QList<QAction*> m_ticks;
};

} // namespace layerbench
