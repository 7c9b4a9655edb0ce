/// What the program and its agent say to each other, as lines of JSON. Both are of one build. The program sends an
/// order and then a plan, as a journal's first line. The agent sends its offer, and then progress and journal lines.
#pragma once

#include "core/remote/site.h"
#include "core/run/scheduler.h"
#include "core/text/json.h"

namespace layerbench {

/// What a run needs at a site, besides its plan.
struct Order
{
    std::vector<std::string> backends; ///< that may be used. Without any, all that need no Python
    std::vector<std::string> pythonBackends;
    std::vector<UserFile> files;
    Models models;
    WorkerLimits limits;
    QString language; ///< of the agent's messages
};

/// The program's answer to a journal line, once that is on its disk. An empty line only shows that it is still there.
inline constexpr std::string_view receipt = "kept";

Json orderJson(const Order& order, const Site& site);
/// Opens the files, whose relative paths start at `root`. Throws InputError.
std::pair<Order, Site> readOrder(const JsonReader& json, const QString& root);

Json offerJson(const Workers& workers);
/// Its programs are only to be shown. Throws InputError.
Workers readOffer(const JsonReader& json);

Json progressJson(const Progress& progress);
Progress readProgress(const JsonReader& json);

} // namespace layerbench
