/// Works "On" in the window's toolbar.
#pragma once

#include "app/window/dialogs/site_dialog.h"
#include "tests/app/window_driver.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QMenu>
#include <QPushButton>

namespace layerbench::testing {

inline QMenu& siteMenuOf(const WindowDriver& driver)
{
    QMenu& menu = *driver.find<QToolButton>("sites").menu();
    emit menu.aboutToShow();
    return menu;
}

inline void addSite(const WindowDriver& driver, const QString& host, const std::function<void(SiteDialog&)>& edit = {})
{
    withDialog<SiteDialog>([&] { siteMenuOf(driver).findChild<QAction*>("addSite")->trigger(); },
                           [&](SiteDialog& dialog) {
                               dialog.findChild<QComboBox*>("host")->setCurrentText(host);
                               if (edit)
                                   edit(dialog);
                               dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
                           });
}

} // namespace layerbench::testing
