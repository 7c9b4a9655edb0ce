/// Fills a folder of artifacts as a run goes.
#pragma once

#include "core/artifacts/artifact_layout.h"
#include "core/run/run_hooks.h"

#include <set>

namespace layerbench {

class ArtifactWriter : public RunHooks
{
public:
    /// Makes the root, for its owner alone if it is directly in the system's temporary folder. Throws InputError, also
    /// for a collision and for a lack of space, and has then written nothing.
    ArtifactWriter(ArtifactLayout layout, Report planned);

    void afterCheck(const Result& result, const Graph& graph, WorkerProcess& worker, const Answer* expected) override;
    void afterRun(const Report& report) override;

private:
    /// These make a folder the first time that they give it. A contender's begins empty.
    QString caseFolder(const Result& result);
    QString contenderFolder(const Result& result);
    void writeResult(const Result& result);

    ArtifactLayout m_layout;
    Report m_planned;
    std::set<QString> m_begun;
    std::map<QString, std::string> m_logs; ///< by folder
};

} // namespace layerbench
