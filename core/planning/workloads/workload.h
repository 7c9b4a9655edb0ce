/// One piece of work to measure, whatever its kind. Planning and running know it only through this.
#pragma once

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
    /// In f32.
    virtual std::optional<Cost> cost() const { return std::nullopt; }
    /// The bytes of the host's memory that this contender needs at the least.
    virtual std::optional<double> memoryFor(const Contender& /*contender*/) const { return std::nullopt; }
    /// The file whose code a worker runs for it. Such a worker is not used for anything else.
    virtual QString usersCode() const { return {}; }
};

/// Gets a workload, and its result as far as that does not depend on the contender: unsupported if nothing could run
/// it.
using WorkloadVisitor = std::function<void(const Workload&, const Result& waiting)>;

/// A kind of workload that comes from a file of the user's.
struct FileKind
{
    WorkloadKind kind;
    /// Takes what the user typed. Runs nothing of the file. Throws InputError.
    UserFile (*open)(const QString& typed);
    std::unique_ptr<Workload> (*workload)(const UserFile& file, const Properties& arguments);

    const char* valueName; ///< in the help of its flag
    Message help;
    Message parameterHelp;
    Message noBackend;   ///< where none of the chosen ones takes it; %1 lists those that do
    Message fileChanged; ///< where a run cannot go on; %1 is the file
};

} // namespace layerbench
