/// Runs a folder of artifacts again on its stored tensors, and holds each contender to what it stored.
#pragma once

#include "core/catalog/case.h"
#include "core/run/run_hooks.h"

namespace layerbench {

/// The folders of all contenders in a folder of artifacts, or in that of one case. Throws InputError if there is none.
QStringList contenderFoldersIn(const QString& folder);

/// Throws InputError.
Result storedResultIn(const QString& contenderFolder);

class Replay : public RunHooks
{
public:
    /// Reads all of the folder's tensors, so that a damaged one is an InputError before anything runs.
    void add(const QString& contenderFolder, const Result& planned, const Case& layerCase);

    std::string tensorFolder(const Result& result) const override;
    void afterCheck(const Result& result, const Graph& graph, WorkerProcess& worker, const Answer* expected) override;

private:
    struct Stored
    {
        QString caseFolder;
        Answer answer; ///< empty where there is nothing to hold a replay to
    };
    using Key = std::tuple<std::string, Pass, Contender>;

    std::map<Key, Stored> m_stored;
    QStringList m_readCaseFolders;
};

} // namespace layerbench
