/// Where each file of a folder of artifacts goes. Nothing here writes.
#pragma once

#include "core/catalog/case.h"
#include "core/report/data/report.h"

#include <QString>

namespace layerbench {

/// One for each case, pass and data type.
struct CaseFolder
{
    QString name;
    Case layerCase;
    Pass pass = Pass::Forward;
    std::string dataType;
    std::map<Contender, QString> contenders; ///< the names of their folders

    std::string title() const;
    /// Its case.json, by which a later export knows it.
    std::string identity() const;
    bool holds(const Result& result) const;
};

struct ArtifactFile
{
    QString path;           ///< within the root
    std::int64_t bytes = 0; ///< zero for a text, whose size is not known beforehand
};

struct ArtifactLayout
{
    QString root;
    std::vector<CaseFolder> folders;
    std::vector<std::string> collisions; ///< a sentence each, which names both parties

    const CaseFolder& folderOf(const Result& result) const;
    std::vector<ArtifactFile> files() const;
};

/// A user's file has no tensors of ours. Throws InputError.
[[noreturn]] void refuseArtifactsOf(WorkloadKind kind, const std::string& file);

/// For the results that can run. Throws InputError for that of a user's file.
ArtifactLayout layOutArtifacts(const QString& root, const Report& planned, const Models& models);

/// TEST_UNDECLARED_OUTPUTS_DIR, else TEST_TMPDIR, else a name under the system's temporary folder that nobody can
/// guess.
QString defaultArtifactRoot();

} // namespace layerbench
