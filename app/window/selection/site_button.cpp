#include "app/window/selection/site_button.h"

#include "app/window/dialogs/site_dialog.h"
#include "app/window/widgets/widgets.h"

#include <QMenu>
#include <QMouseEvent>

namespace layerbench {
namespace {

QString titleOfSite(const Site& site)
{
    if (site.isHere())
        return SiteButton::tr("This machine");
    if (!site.usesSsh())
        return SiteButton::tr("Slurm from here");
    return withoutMnemonic(site.slurm ? SiteButton::tr("%1 (Slurm)").arg(site.host) : site.host);
}

} // namespace

SiteButton::SiteButton(SiteList& sites) : m_sites(sites)
{
    setObjectName("sites");
    setAccessibleName(tr("Machines to measure on"));
    setToolTip(tr("The machines that Run measures on, all at once"));
    setFocusPolicy(Qt::StrongFocus);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    menu()->installEventFilter(this);
    connect(menu(), &QMenu::aboutToShow, this, &SiteButton::listSites);
    connect(&sites, &SiteList::changed, this, &SiteButton::showChoice);
    showChoice();
}

/// The menu stays open after a tick, since two machines are often wanted.
bool SiteButton::eventFilter(QObject* watched, QEvent* event)
{
    const bool isSpace = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
    QAction* action = event->type() == QEvent::MouseButtonRelease
                          ? menu()->actionAt(static_cast<QMouseEvent*>(event)->position().toPoint())
                          : menu()->activeAction();
    if ((event->type() != QEvent::MouseButtonRelease && !isSpace) || !action || !action->isCheckable())
        return QToolButton::eventFilter(watched, event);
    action->trigger();
    return true;
}

void SiteButton::listSites()
{
    menu()->clear();
    qDeleteAll(menu()->findChildren<QMenu*>());
    m_ticks.clear();
    auto* changes = new QMenu(tr("&Change"), menu());
    for (std::size_t number = 0; number < m_sites.entries().size(); ++number) {
        const QString title = titleOfSite(m_sites.entries()[number].site);
        m_ticks << menu()->addAction(title, this,
                                     [this, number](bool isTicked) { m_sites.setTicked(number, isTicked); });
        m_ticks.back()->setCheckable(true);
        if (number > 0)
            changes->addAction(title + u'…', this, [this, number] { SiteDialog(m_sites, number, window()).exec(); });
    }
    menu()->addSeparator();
    menu()
        ->addAction(tr("&Add a Machine…"), this, [this] { SiteDialog(m_sites, std::nullopt, window()).exec(); })
        ->setObjectName("addSite");
    menu()->addMenu(changes)->setEnabled(!changes->isEmpty());
    showChoice();
}

void SiteButton::showChoice()
{
    const std::vector<Site> ticked = m_sites.ticked();
    QStringList titles;
    std::ranges::transform(ticked, std::back_inserter(titles), titleOfSite);
    const QString all = titles.join(", ");
    constexpr qsizetype longest = 36;
    setText((all.size() <= longest ? all : tr("Machines: %1").arg(ticked.size())) + "  ");
    for (qsizetype number = 0; number < std::min(m_ticks.size(), qsizetype{std::ssize(m_sites.entries())}); ++number)
        m_ticks[number]->setChecked(m_sites.entries()[number].isTicked);
}

} // namespace layerbench
