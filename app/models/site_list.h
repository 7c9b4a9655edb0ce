/// The machines that the user has added to the window, which of them are to measure, and what those offer.
#pragma once

#include "core/remote/session.h"

#include <QObject>

#include <thread>

namespace layerbench {

/// In a selection's list of thread counts, each machine's own default.
inline constexpr int usualThreads = 0;

/// The first entry is this machine. Only it is ticked at the start, so that no start of the window makes a connection.
class SiteList : public QObject
{
    Q_OBJECT

public:
    struct Entry
    {
        Site site;
        bool isTicked = false;
        std::optional<Workers> offer; ///< once it has answered. An allocation is not asked before a run
        QString state;                ///< what the asking is at, or why it failed
        bool hasFailed = false;
        std::jthread asking;
    };

    explicit SiteList(QString folder);

    const std::vector<Entry>& entries() const { return m_entries; }
    std::vector<Site> ticked() const;
    bool isOnlyHere() const;
    const QString& folder() const { return m_folder; }

    void setTicked(std::size_t number, bool isTicked);
    /// Ticks it, and remembers it. With a number, it replaces that entry. Throws InputError.
    void put(const Site& site, std::optional<std::size_t> number = std::nullopt);
    void remove(std::size_t number);

    /// All that one of the ticked machines can do, on the first one's processor. `here` is this machine's part.
    Workers jointOffer(const Workers& here) const;
    /// Asks the ticked machines anew.
    void askAgain();
    /// Asking would disturb a run there. It goes on afterwards.
    void setPaused(bool isPaused);

signals:
    /// The entries, their ticks or their offers.
    void changed();
    void stateChanged();

private:
    void askWhereNeeded();
    void ask(Entry& entry);
    void stopAsking(Entry& entry);
    void save() const;

    QString m_folder;
    bool m_isPaused = false;
    std::vector<std::jthread> m_ending; ///< asked to stop, which may take seconds
    std::vector<Entry> m_entries;
};

/// Without the backends, devices and modes that only other machines have heard of, and with this one's usual threads.
Selection fittedTo(const Workers& workers, Selection selection);

} // namespace layerbench
