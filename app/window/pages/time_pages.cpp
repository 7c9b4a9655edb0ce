#include "app/window/pages/time_pages.h"

#include <QBoxLayout>

namespace layerbench {

TimePages::TimePages(const ShownResults& shown, QWidget* parent)
    : QWidget(parent), m_nodes(new ProfilePanel(shown)), m_layers(new BreakdownPage(shown))
{
    m_choice->setObjectName("breakdownKind");
    m_choice->setAccessibleName(tr("Kind of breakdown"));
    m_choice->setExpanding(false);
    m_choice->addTab(tr("Nodes, inside the model"));
    m_choice->addTab(tr("Layers, each alone"));
    m_pages->addWidget(m_nodes);
    m_pages->addWidget(m_layers);
    columnOf(this, {m_choice, {m_pages, 1}}, QMargins(0, 6, 0, 0));

    connect(m_choice, &QTabBar::currentChanged, m_pages, &QStackedWidget::setCurrentIndex);
    connect(&shown, &ShownResults::changed, this, [this, &shown] { offerWhatThereIs(shown.current()->report()); });
    m_choice->setCurrentIndex(1);
    m_choice->hide();
}

void TimePages::offerWhatThereIs(const Report& report)
{
    const bool hasProfiles = std::ranges::any_of(report.results, &Result::profiledRounds);
    if (std::exchange(m_hasProfiles, hasProfiles) != hasProfiles)
        m_choice->setCurrentIndex(hasProfiles ? 0 : 1);
    const bool hasBoth = hasProfiles && std::ranges::any_of(report.results, [](const Result& result) {
                             return result.model && !result.model->parts.empty();
                         });
    if (hasProfiles && !hasBoth)
        m_choice->setCurrentIndex(0);
    m_choice->setVisible(hasBoth);
}

} // namespace layerbench
