/// One piece of work to measure, whatever its kind. Planning and running know it only through this.
#pragma once

#include "core/catalog/case.h"
#include "core/check/oracle.h"
#include "core/report/data/result.h"
#include "core/workers/user_file.h"

#include <memory>

namespace layerbench {

class Workload
{
public:
    Workload() = default;
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;
    virtual ~Workload() = default;

    virtual PrepareRequest request() const = 0;
    virtual Oracle oracle() const = 0;

    /// Its ops. Empty where we cannot know them, and then nor its cost and memory.
    virtual const Graph& graph() const
    {
        static const Graph unknown;
        return unknown;
    }
    /// The case that was lowered to those ops, or null.
    virtual const Case* loweredCase() const { return nullptr; }
    /// In f32.
    virtual std::optional<Cost> cost() const { return std::nullopt; }
    /// The bytes of the host's memory that this contender needs at the least.
    virtual std::optional<double> memoryFor(const Contender& /*contender*/) const { return std::nullopt; }
    /// In English, for a layer or a model that only Keras can build.
    virtual std::optional<std::string> whyKerasOnly() const { return std::nullopt; }
    /// The file whose code a worker runs for it. Such a worker is not used for anything else.
    virtual QString usersCode() const { return {}; }
};

/// Gets a workload, and its result as far as that does not depend on the contender: unsupported if nothing could run
/// it.
using WorkloadVisitor = std::function<void(const Workload&, const Result& waiting)>;

/// One case of a user's file.
struct FileCase
{
    UserFile file;
    Properties arguments;
    Pass pass = Pass::Forward;

    std::string text() const { return file.caseText(arguments); }
};

/// A kind of workload that comes from a file of the user's.
struct FileKind
{
    WorkloadKind kind;
    /// Where several kinds share a flag: whether the typed text means this one. It is quick.
    bool (*isMeant)(const QString& typed);
    /// Takes what the user typed. Runs nothing of the file. Throws InputError.
    UserFile (*open)(const QString& typed, const Properties& inputFiles);
    /// Whether a parameter of this name may be meant for the file.
    bool (*hasParameter)(const UserFile& file, const std::string& name);
    /// Checks the given ones, and adds the defaults and the batch size. Throws InputError.
    Properties (*arguments)(const UserFile& file, Properties given, std::optional<Index> batch);
    std::unique_ptr<Workload> (*workload)(FileCase fileCase);
    Message noBackend;   ///< where none of the chosen ones can run it; %1 lists those that take it
    Message fileChanged; ///< where a run cannot go on; %1 is the file
};

} // namespace layerbench
