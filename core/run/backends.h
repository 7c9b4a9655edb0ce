/// The backends that there are, and what each of their workers offers on this machine.
#pragma once

#include "core/protocol/messages.h"
#include "core/report/result.h"

#include <QStringList>

#include <stop_token>

namespace layerbench {

/// Why a backend cannot run, in the terms that its results will have.
struct Obstacle
{
    Status status = Status::Unsupported;
    Reason reason;
    std::optional<WorkerEnd> workerEnd;
};

struct BackendInfo
{
    std::string name;
    QString program;
    bool isOutside = false; ///< the user named its program
    Description description;
    std::optional<Obstacle> obstacle;
};

/// The workers that a run can use.
struct Workers
{
    QString folder; ///< holds the built-in ones, the reference and the roofs' probe among them
    std::vector<BackendInfo> backends;

    /// Finds "onednn" for "onednn#2" too.
    const BackendInfo* find(std::string_view name) const;
    std::vector<std::string> names() const;
};

/// Starts every worker once and asks what it offers. Throws InputError for an outside program that does not exist.
Workers discoverWorkers(const QString& folder, const QStringList& outsidePrograms = {},
                        std::chrono::duration<double> timeLimit = std::chrono::seconds(30),
                        const std::stop_token& stop = {});

} // namespace layerbench
