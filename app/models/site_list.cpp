#include "app/models/site_list.h"

#include "app/startup/languages.h"
#include "core/planning/selection/spelling.h"

#include <QSettings>

namespace layerbench {
namespace {

constexpr auto sitesKey = "hosts";

void addOffer(Workers& joint, const BackendInfo& backend)
{
    const auto known = std::ranges::find(joint.backends, backend.name, &BackendInfo::name);
    if (known == joint.backends.end()) {
        joint.backends.push_back(backend);
    } else if (known->obstacle && !backend.obstacle) {
        *known = backend;
    } else if (!backend.obstacle) {
        Description& offer = known->description;
        std::ranges::copy_if(
            backend.description.devices, std::back_inserter(offer.devices),
            [ids = deviceIds(offer)](const Device& each) { return std::ranges::count(ids, each.id) == 0; });
        std::ranges::copy(backend.description.dataTypes, std::back_inserter(offer.dataTypes));
        dropRepeats(offer.dataTypes);
    }
}

} // namespace

SiteList::SiteList(QString folder) : m_folder(std::move(folder))
{
    m_entries.push_back({.isTicked = true});
    QSettings settings;
    const int count = settings.beginReadArray(sitesKey);
    for (int number = 0; number < count; ++number) {
        settings.setArrayIndex(number);
        Site site{.host = settings.value("name").toString(),
                  .sources = {settings.value("interpreters").toStringList(), settings.value("outside").toStringList(),
                              settings.value("runtimeBuilds").toStringList()},
                  .nvidiaLibraries = settings.value("nvidiaLibraries").toString()};
        if (settings.value("usesSlurm").toBool())
            site.slurm = settings.value("slurm").toString();
        m_entries.push_back({site});
    }
}

void SiteList::save() const
{
    QSettings settings;
    settings.remove(sitesKey);
    settings.beginWriteArray(sitesKey);
    for (std::size_t number = 1; number < m_entries.size(); ++number) {
        const Site& site = m_entries[number].site;
        settings.setArrayIndex(static_cast<int>(number) - 1);
        settings.setValue("name", site.host);
        settings.setValue("usesSlurm", site.slurm.has_value());
        settings.setValue("slurm", site.slurm.value_or(QString()));
        settings.setValue("interpreters", site.sources.interpreters);
        settings.setValue("outside", site.sources.outsideWorkers);
        settings.setValue("runtimeBuilds", site.sources.runtimeBuilds);
        settings.setValue("nvidiaLibraries", site.nvidiaLibraries);
    }
    settings.endArray();
}

std::vector<Site> SiteList::ticked() const
{
    std::vector<Site> sites;
    for (const Entry& entry : m_entries) {
        if (entry.isTicked)
            sites.push_back(entry.site);
    }
    return sites;
}

bool SiteList::isOnlyHere() const
{
    return std::ranges::none_of(std::span(m_entries).subspan(1), &Entry::isTicked);
}

void SiteList::setTicked(std::size_t number, bool isTicked)
{
    Entry& entry = m_entries.at(number);
    entry.isTicked = isTicked;
    stopAsking(entry);
    entry.hasFailed = false;
    m_entries[0].isTicked |= isOnlyHere();
    askWhereNeeded();
    emit changed();
}

void SiteList::put(const Site& site, std::optional<std::size_t> number)
{
    requireValid(site);
    if (site.isHere())
        throw InputError(tr("This machine is in the list already. Name another one, or tick Slurm.").toStdString());
    const auto namesake = std::ranges::find(m_entries, site.name(), [](const Entry& each) { return each.site.name(); });
    const auto place = static_cast<std::size_t>(namesake - m_entries.begin());
    if (namesake != m_entries.end() && place != number)
        throw InputError(tr("'%1' is in the list already.").arg(site.name().c_str()).toStdString());
    // Whoever adds a first machine means to measure there.
    m_entries[0].isTicked &= !isOnlyHere();
    Entry& entry = number ? m_entries.at(*number) : m_entries.emplace_back();
    entry.site = site;
    entry.offer.reset();
    save();
    setTicked(&entry - m_entries.data(), true);
}

void SiteList::remove(std::size_t number)
{
    stopAsking(m_entries.at(number));
    m_entries.erase(m_entries.begin() + static_cast<std::ptrdiff_t>(number));
    m_entries[0].isTicked |= isOnlyHere();
    save();
    emit changed();
}

Workers SiteList::jointOffer(const Workers& here) const
{
    if (isOnlyHere())
        return here;
    Workers joint{.folder = here.folder};
    for (const Entry& entry : m_entries) {
        if (!entry.isTicked)
            continue;
        const Workers offer = entry.site.isHere() ? here : entry.offer.value_or(assumedWorkers());
        if (!joint.platform)
            joint.platform = offer.platform ? offer.platform : ownPlatform();
        for (const BackendInfo& backend : offer.backends)
            addOffer(joint, backend);
    }
    return joint;
}

void SiteList::askAgain()
{
    for (Entry& entry : m_entries) {
        stopAsking(entry);
        entry.offer.reset();
        entry.hasFailed = false;
    }
    askWhereNeeded();
    emit changed();
}

void SiteList::setPaused(bool isPaused)
{
    m_isPaused = isPaused;
    for (Entry& entry : m_entries)
        stopAsking(entry);
    askWhereNeeded();
    emit stateChanged();
}

void SiteList::stopAsking(Entry& entry)
{
    entry.state.clear();
    if (entry.asking.request_stop())
        m_ending.push_back(std::move(entry.asking));
    entry.asking = {};
}

void SiteList::askWhereNeeded()
{
    for (Entry& entry : m_entries) {
        const bool isOpen = entry.isTicked && !entry.offer && !entry.hasFailed && !entry.asking.joinable();
        if (isOpen && !m_isPaused && entry.site.usesSsh() && !entry.site.slurm)
            ask(entry);
    }
}

void SiteList::ask(Entry& entry)
{
    const SiteJob job{entry.site, {.pythonBackends = pythonBackendIds(), .language = windowLanguage()}};
    entry.asking = std::jthread([this, job](const std::stop_token& stop) {
        const auto post = [&](const std::function<void(Entry&)>& change) {
            const auto deliver = [this, stop, change, site = job.site] {
                if (const auto own = std::ranges::find(m_entries, site, &Entry::site);
                    own != m_entries.end() && !stop.stop_requested())
                    change(*own);
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        };
        const auto showProgress = [&](const Progress& progress) {
            post([this, text = job.site.name() + ": " + progress.text()](Entry& own) {
                own.state = QString::fromStdString(text);
                emit stateChanged();
            });
        };
        post([this, outcome = visitSite(job, m_folder, {showProgress}, stop)](Entry& own) {
            own.asking = {};
            own.offer = outcome.workers;
            own.hasFailed = !outcome.workers;
            own.state = QString::fromStdString(outcome.failure.value_or(""));
            emit changed();
        });
    });
}

Selection fittedTo(const Workers& workers, Selection selection)
{
    std::ranges::replace(selection.threads, usualThreads, workers.topology().defaultThreads);
    const auto keep = [](std::vector<std::string>& names, const auto& isKnown) {
        if (std::ranges::any_of(names, isKnown))
            std::erase_if(names, std::not_fn(isKnown));
    };
    const auto someBackend = [&](const auto& has) { return std::ranges::any_of(workers.backends, has); };
    keep(selection.backends, [&](const std::string& name) {
        return someBackend(
            [&](const BackendInfo& each) { return each.name == name || BackendId::of(each.name).library == name; });
    });
    keep(selection.devices, [&](const std::string& id) {
        return isGpu(id) || someBackend([&](const BackendInfo& each) {
                   return std::ranges::count(deviceIds(each.description), id) > 0;
               });
    });
    keep(selection.modes, [&](const std::string& mode) {
        return mode == usualMode || someBackend([&](const BackendInfo& each) {
                   return std::ranges::count(each.description.modes, mode) > 0;
               });
    });
    return selection;
}

} // namespace layerbench
