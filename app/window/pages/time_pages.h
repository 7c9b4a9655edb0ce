/// The Breakdown tab: a model's nodes timed inside it, or its layers timed alone, whichever the report has.
#pragma once

#include "app/window/pages/breakdown_page.h"
#include "app/window/pages/profile_panel.h"

#include <QStackedWidget>
#include <QTabBar>

namespace layerbench {

class TimePages : public QWidget
{
    Q_OBJECT

public:
    explicit TimePages(const ShownResults& shown, QWidget* parent = nullptr);

    ProfilePanel& nodes() const { return *m_nodes; }
    BreakdownPage& layers() const { return *m_layers; }

private:
    void offerWhatThereIs(const Report& report);

    QTabBar* m_choice = new QTabBar;
    QStackedWidget* m_pages = new QStackedWidget;
    ProfilePanel* m_nodes;
    BreakdownPage* m_layers;
    bool m_hasProfiles = false;
};

} // namespace layerbench
