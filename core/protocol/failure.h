/// Why a result has no time: a status for scripts, and a reason for people.
#pragma once

#include "core/text/names.h"

#include <map>

namespace layerbench {

/// Named facts that are shown and saved, but that nothing depends on.
using Properties = std::map<std::string, std::string>;

enum class Status { Ok, Unsupported, Wrong, Crashed, Timeout, OutOfMemory, Failed, Cancelled };
inline constexpr auto statusNames =
    enumNames<Status>("ok", "unsupported", "wrong", "crashed", "timeout", "out_of_memory", "failed", "cancelled");

/// Unlike these, an unsupported case and a stopped run are nobody's fault.
constexpr bool isFault(Status status)
{
    return status != Status::Ok && status != Status::Unsupported && status != Status::Cancelled;
}

/// Codes are text, so that those of an outside worker or a later version survive.
namespace reasons {
inline constexpr auto notBuilt = "not_built";
inline constexpr auto notInstalled = "not_installed";
inline constexpr auto importError = "import_error";
inline constexpr auto functionError = "function_error";
inline constexpr auto modelError = "model_error";
inline constexpr auto exportError = "export_error";
inline constexpr auto noDriver = "no_driver";
inline constexpr auto oldDriver = "old_driver";
inline constexpr auto noDevice = "no_device";
inline constexpr auto missingLibrary = "missing_library";
inline constexpr auto unsupported = "unsupported";
inline constexpr auto mismatch = "mismatch";
inline constexpr auto differsFromStored = "differs_from_stored";
inline constexpr auto notFinite = "not_finite";
inline constexpr auto noReference = "no_reference";
inline constexpr auto cannotStart = "cannot_start";
inline constexpr auto workerDied = "worker_died";
inline constexpr auto protocolError = "protocol_error";
inline constexpr auto libraryError = "library_error";
inline constexpr auto timeLimit = "time_limit";
inline constexpr auto memory = "memory";
inline constexpr auto stopped = "stopped";
inline constexpr auto toolError = "tool_error";

// These are warnings: they cast doubt on times, but end no result.
inline constexpr auto busyMachine = "busy_machine";
inline constexpr auto powerSaving = "power_saving";
inline constexpr auto onBattery = "on_battery";
inline constexpr auto throttled = "throttled";
inline constexpr auto workaround = "workaround";
inline constexpr auto debugBuild = "debug_build";
inline constexpr auto foreignBuild = "foreign_build";
inline constexpr auto hostFailed = "host_failed";
inline constexpr auto oversubscribed = "oversubscribed";
inline constexpr auto unchecked = "unchecked";
inline constexpr auto foldable = "foldable";
inline constexpr auto drift = "drift";
inline constexpr auto twoHumps = "two_humps";
inline constexpr auto noJournal = "no_journal";
inline constexpr auto cutShort = "cut_short";
inline constexpr auto badRecord = "bad_record";
} // namespace reasons

struct Reason
{
    std::string code;
    std::string detail; ///< the particulars, in English: often a library's own words
};

/// What a code means, in English for files and in the user's language for the screen. Nothing for an unknown code.
std::optional<std::string> reasonSentence(std::string_view code);
std::optional<std::string> translatedReasonSentence(std::string_view code);

/// Ends the work on one result.
class Failure : public std::runtime_error
{
public:
    Failure(Status status, Reason reason)
        : std::runtime_error(reason.code + ": " + reason.detail), m_status(status), m_reason(std::move(reason))
    {
    }

    Status status() const { return m_status; }
    const Reason& reason() const { return m_reason; }

private:
    Status m_status;
    Reason m_reason;
};

/// For a backend to throw when its library has no way to run an op.
inline Failure unsupported(std::string detail)
{
    return {Status::Unsupported, {reasons::unsupported, std::move(detail)}};
}

/// What a worker left behind when it died or had to be killed.
struct WorkerEnd
{
    std::optional<int> exitCode;
    std::optional<int> signal;
    std::string standardOutput; ///< the last lines
    std::string standardError;  ///< likewise
};

} // namespace layerbench
